// Writes each pixel's kind, and its side of the surface, as its depth. See ocean/render/kinds.py.

#include "surface/hit.glsl"
#include "under/port.glsl"
#include "waves/shoaling.glsl"
#pragma switch(SPLITS_COAST)

uniform sampler2D surface_hits;
uniform float coast_depth;  // m

const int KINDS = 4;
const int OPEN_WATER = 9;
const float DEPTH_PER_KIND = 1.0 / 16.0;

void main() {
    vec4 hit = texelFetch(surface_hits, ivec2(gl_FragCoord.xy), 0);
    int kind = kind_of(hit);
    kind += pixels_under(gl_FragCoord.xy) > 0.0 ? KINDS : 0;
#if SPLITS_COAST
    kind = kind == WATER && still_depth(water_hit(hit).rest) > coast_depth ? OPEN_WATER : kind;
#endif
    gl_FragDepth = kind == SKY ? 1.0 : float(kind) * DEPTH_PER_KIND;
}

// Writes each pixel's kind, and its side of the surface, as its depth. See ocean/render/kinds.py.

#include "surface/hit.glsl"
#include "under/port.glsl"

uniform sampler2D surface_hits;

const int KINDS = 4;
const float DEPTH_PER_KIND = 1.0 / 16.0;

void main() {
    int kind = kind_of(texelFetch(surface_hits, ivec2(gl_FragCoord.xy), 0));
    kind += pixels_under(gl_FragCoord.xy) > 0.0 ? KINDS : 0;
    gl_FragDepth = kind == SKY ? 1.0 : float(kind) * DEPTH_PER_KIND;
}

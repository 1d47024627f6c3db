// Writes each pixel's kind as its depth. See ocean/render/kinds.py.

#include "surface/hit.glsl"

uniform sampler2D surface_hits;

const float DEPTH_PER_KIND = 1.0 / 16.0;

void main() {
    int kind = kind_of(texelFetch(surface_hits, ivec2(gl_FragCoord.xy), 0));
    gl_FragDepth = kind == SKY ? 1.0 : float(kind) * DEPTH_PER_KIND;
}

// The land's part of the `normal` pass.

#include "core/view.glsl"
#include "terrain/material.glsl"

out vec4 normal;

void main() {
    LandTexel seen = land_texel(gbuffer_at(gl_FragCoord.xy));
    vec3 position = position_at(gl_FragCoord.xy, seen.depth);
    float bare_rock;
    normal = vec4(land_at(seen, position, 0.0, bare_rock).normal, 0.0);
}

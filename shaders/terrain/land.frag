// Shades the land.

#include "lighting/solid.glsl"
#include "sea/waves.glsl"
#include "terrain/material.glsl"

uniform float sample_weight;

out vec4 radiance;

void main() {
    LandTexel seen = land_texel(gbuffer_at(gl_FragCoord.xy));
    vec3 position = position_at(gl_FragCoord.xy, seen.depth);
    float bare_rock;
    Solid land = land_at(seen, position, wave_height, bare_rock);
    radiance = vec4(sample_weight * solid_in_air(land, position), 1.0);
}

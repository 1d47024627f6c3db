// Works out the land's material, which stays the same for as long as the camera and the sun do.

#include "core/view.glsl"
#include "surface/swash.glsl"
#include "terrain/material.glsl"
#include "terrain/packed_land.glsl"

out vec4 material;

void main() {
    vec4 texel = gbuffer_at(gl_FragCoord.xy);
    vec3 position = position_at(gl_FragCoord.xy, texel.z);
    float washed = washed_height(shoal_at(position.xz));
    Land land = land_at(texel, position, washed);
    // Spray wets a cliff higher than the swash does a beach.
    float up_the_shore = position.y / (washed * (1.0 + 0.8 * land.bare_rock)) + 0.04 * land.grain;
    float wetness = 1.0 - smoothstep(0.8, 1.0, up_the_shore);
    float saturation = 1.0 - smoothstep(0.0, 0.55, up_the_shore + 0.06 * land.grain);
    material = pack_land(ShoreLand(land.solid, land.bare_rock, wetness, saturation));
}

// Shades the land as it is seen from under water, where sand and weed lie on it.

#include "terrain/material.glsl"
#include "water/submerged_solid.glsl"

uniform float sample_weight;

out vec4 radiance;

void main() {
    vec4 texel = gbuffer_at(gl_FragCoord.xy);
    vec3 position = position_at(gl_FragCoord.xy, texel.z);
    Land land = land_at(texel, position, wave_height);
    vec3 bed = bed_at(position.xz, max(-position.y, 0.0), land_texel(texel).footprint).albedo;
    land.solid.albedo = mix(bed, land.solid.albedo, is_prop(texel) ? 1.0 : land.bare_rock);
    radiance = sample_weight * vec4(solid_in_water(land.solid, position), 1.0);
}

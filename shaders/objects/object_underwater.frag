// Shades the objects as they are seen from under water.

#include "objects/material.glsl"
#include "water/submerged_solid.glsl"

uniform float sample_weight;

out vec4 radiance;

void main() {
    ObjectTexel seen = object_texel(gbuffer_at(gl_FragCoord.xy));
    vec3 position = position_at(gl_FragCoord.xy, seen.depth);
    radiance = sample_weight * vec4(solid_in_water(object_at(seen), position), 1.0);
}

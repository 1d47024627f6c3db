// The seabed as it shows through the surface.

#include "lib/fresnel.glsl"
#include "water/seabed.glsl"
#include "water/sample.glsl"

vec3 with_seabed(vec3 deep, WaterSample water, float sun_visibility) {
    vec3 down = refract(water.ray, normal_of(water.slopes.mean), 1.0 / WATER_INDEX);
    vec3 a_metre_down = down / max(-down.y, 0.3);
    float depth = max(water.position.y + water.depth, 0.0);
    // One step toward where the ray really lands. A whole one could overshoot onto a beach.
    float there = water.position.y + still_depth(water.rest + a_metre_down.xz * depth);
    depth = clamp(mix(depth, there, 0.7), 0.6 * depth, 1.5 * depth);
    vec3 bed = water.position + a_metre_down * depth;
    // Waves too small to see blur the bed, the more the deeper it lies.
    float roughness = sqrt(water.slopes.covariance.x + water.slopes.covariance.y);
    float footprint = exp2(water.log2_pixel) + 0.12 * roughness * depth;
    vec3 lit = seabed_light(bed, depth, footprint, sun_visibility) / square(WATER_INDEX);
    vec3 passed = exp(-water_absorption * length(a_metre_down) * depth);
    float unscattered = exp(-0.3 * (water_extinction.g - water_absorption.g) * depth);
    return deep * (1.0 - passed * exp(-water_absorption * depth)) + lit * passed * unscattered;
}

// `deep` is what the water would send up if it had no bed.
vec3 over_seabed(vec3 deep, WaterSample water, float sun_visibility) {
#if HAS_SEABED
    if (water.depth < seabed_sight) {
        deep = with_seabed(deep, water, sun_visibility);
    }
#endif
    return deep;
}

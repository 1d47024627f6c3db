// The seabed as it shows through the surface.

#include "lib/fresnel.glsl"
#include "water/sample.glsl"
#include "water/seabed.glsl"
#include "water/water_volume.glsl"

const float LEAST_DESCENT = 0.3;       // The sine of the flattest refracted ray.
const float BED_STEP_SHARE = 0.7;
const float BED_BLUR = 0.12;           // m, for each metre of depth and unit of RMS slope.
const float WIDE_SCATTER_SHARE = 0.3;  // Of scattered light, which is lost to the bed's image.

vec3 with_seabed(vec3 deep, WaterSample water, float sun_visibility) {
    vec3 down = refract(water.ray, normal_of(water.slopes.mean), 1.0 / WATER_INDEX);
    vec3 a_metre_down = down / max(-down.y, LEAST_DESCENT);
    float depth = max(water.position.y + water.shoal.depth, 0.0);
    // One step toward where the ray really lands. A whole one could overshoot onto a beach.
    float landing_depth = water.position.y + still_depth(water.rest + a_metre_down.xz * depth);
    depth = clamp(mix(depth, landing_depth, BED_STEP_SHARE), 0.6 * depth, 1.5 * depth);
    vec3 bed = water.position + a_metre_down * depth;
    // Waves too small to see blur the bed, the more the deeper it lies.
    float roughness = sqrt(max(water.slopes.covariance.x + water.slopes.covariance.y, 0.0));
    float footprint = exp2(water.log2_pixel) + BED_BLUR * roughness * depth;
    sun_visibility *= object_shadow(sunlight_entry(bed), sun_direction);
    vec3 lit = seabed_light(bed, depth, footprint, sun_visibility) / square(WATER_INDEX);
    vec3 passed = exp(-water_absorption * length(a_metre_down) * depth);
    float scattering = water_extinction.g - water_absorption.g;
    float unscattered = exp(-WIDE_SCATTER_SHARE * scattering * depth);
    return deep * (1.0 - passed * exp(-water_absorption * depth)) + lit * passed * unscattered;
}

// `deep` is what the water would send up if it had no bed.
vec3 over_seabed(vec3 deep, WaterSample water, float sun_visibility) {
#if HAS_SEABED
    if (water.shoal.depth < seabed_sight) {
        deep = with_seabed(deep, water, sun_visibility);
    }
#endif
    return deep;
}

// A factor with a mean of 1. Light comes up through a crest from less deep, and is gathered by it.
// It gathers little of the light of an overcast, under which crests are dark.
vec3 wave_glow(WaterSample water, float sun_visibility) {
    const vec3 CREST_GAIN = vec3(0.6, 0.7, 0.52);
    float height = clamp(water.position.y / max(wave_height, 0.05), -0.7, 0.7);
    float crest = (height - 0.9 * water.slopes.divergence) * mix(0.2, 1.0, sun_visibility);
    return max(1.0 + CREST_GAIN * crest, 0.3);
}

// What the water and its bed send up. Objects take `past_clouds` down to `sun_visibility`.
vec3 light_from_below(WaterSample water, float past_clouds, float sun_visibility) {
    // It comes from a wide volume of water, of which an object shades only part.
    const float SHADOW_FILL = 0.3;
    float sun_within = mix(sun_visibility, past_clouds, SHADOW_FILL);
    vec3 deep = upwelling(normal_of(water.slopes.mean), sun_within);
    deep *= wave_glow(water, past_clouds);
    return over_seabed(deep, water, past_clouds);
}

// Surf keeps sand afloat, which hides the bed and sends back a milky green of its own.
vec3 through_murk(vec3 below, WaterSample water, float murk, float sun_visibility) {
    const vec3 MURK_ALBEDO = vec3(0.05, 0.085, 0.066);
    const float MURK_EXTINCTION = 2.2;  // Per metre.
    float thickness = max(water.position.y + water.shoal.depth, 0.0);
    vec3 daylight = sky_irradiance + sun_visibility * sunlight_entering();
    return mix(MURK_ALBEDO * daylight / PI, below, exp(-MURK_EXTINCTION * murk * thickness));
}

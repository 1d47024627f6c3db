// The colour of the light that a cloud sends toward the eye.

#include "core/light.glsl"
#include "sky/cloud_density.glsl"
#include "sky/sky_view.glsl"

const float DIFFUSION = 0.11;  // The share of diffuse light that each optical depth turns back.
const float GLOW_ROW = 0.3;  // The root of the sine of the elevation of the glow around the sun.
const float GLOW_SHARE = 0.07;  // Of the sky that lights a cloud which is seen from the side.
const float OVERCAST_SHADE = 0.95; // The share of the sunlight that an overcast takes.
const float NEIGHBOURS_SHADE = 0.5;  // What crowded clouds take from each other.
const float FULL_COVER = 0.6;  // Past this many deviations, more cover only thickens the layer.
const vec2 STRATIFORM_ASYMMETRIES = vec2(0.8, 0.1);  // A halo, and the even light beyond it.
const float STRATIFORM_GAIN = 1.3;

// The CIE overcast sky that gives the metered light.
vec3 overcast_along(vec3 ray) {
    return sky_irradiance * 3.0 / (7.0 * PI) * (1.15 + 1.6 * abs(ray.y));
}

// Under an overcast, thin parts are brighter than the mean and thick parts darker.
float overcast_shade(float against_mean) {
    return 1.08 / (0.65 + 0.6 * square(against_mean));
}

// How tall a cumulus is against the usual one of an overcast.
float against_usual(float tall) {
#if IS_BANK
    return 2.0 * max(tall, 0.0);
#else
    float surplus = max(-cloud_threshold - FULL_COVER, 0.0);
    return max(tall / cloud_steepness - 0.8 * surplus, 0.0) / (1.3 + 0.2 * surplus);
#endif
}

// How far a ray looks up into an overcast.
float veil_along(vec3 ray) {
    return cloud_veil * step(0.0, ray.y);
}

// `scattered` is as sky/cloud_scattering.glsl gives it.
vec3 cumuliform_light(vec4 scattered, vec3 ray, vec3 sunlight) {
    // The bright side of the sky lights clouds too, which is what models them at dusk.
    float glow_share = GLOW_SHARE * (1.0 - dot(ray, sun_direction));
    vec3 sky = mix(sky_irradiance / PI, read_sky_view(sky_from_sea, 0.25, GLOW_ROW), glow_share);
    vec3 lit = scattered.x * sunlight + scattered.y * sky;
    lit *= 1.0 - NEIGHBOURS_SHADE * veil_along(ray);

    vec3 overcast = overcast_along(ray) * overcast_shade(against_usual(scattered.z));
    float is_beneath = sqrt(veil_along(ray) * scattered.w);
    return mix(lit, overcast + (1.0 - OVERCAST_SHADE) * lit, is_beneath * cloud_veil);
}

// Per unit of its opacity. `sunward` is its optical depth a little way toward the sun.
vec3 stratiform_light(float depth, float sunward, vec3 ray, vec3 sunlight) {
    float rise = max(sun_direction.y, 0.0) + 0.06;
    float cosine = dot(ray, sun_direction);
    float halo = henyey_greenstein(cosine, STRATIFORM_ASYMMETRIES.x);
    float phase = mix(halo, henyey_greenstein(cosine, STRATIFORM_ASYMMETRIES.y), 0.6);
    float unscattered = 1.0 / (1.0 + square(0.5 * sunward) + 0.3 * sunward / rise);
    float passed = 1.0 / (1.0 + DIFFUSION * (depth + sunward) / 2.0);
    float toward_eye = ray.y > 0.0 ? passed : 1.0 - 0.6 * passed;
    float diffused = 1.0 - exp(-0.8 * depth - 0.25);
    vec3 daylight = sunlight * rise * diffused + sky_irradiance * (1.0 - 0.7 * cloud_veil);
    vec3 lit = STRATIFORM_GAIN * sunlight * phase * unscattered + daylight / PI * toward_eye;
    lit *= 1.0 - NEIGHBOURS_SHADE * veil_along(ray);

    float usual = cloud_optical_depth * max(stratiform_onset() - cloud_threshold, 1.0);
    vec3 overcast = overcast_along(ray) * overcast_shade(0.6 * (depth + sunward) / usual);
    return mix(lit, overcast, veil_along(ray) * saturate(depth / 3.0));
}

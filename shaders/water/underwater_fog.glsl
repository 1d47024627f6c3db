// Underwater fog: the water between a camera under it and what it sees.

#include "core/view.glsl"
#include "water/water_volume.glsl"

uniform sampler2D light_shafts;  // The sunlight along each ray, against its mean.

// Looking level, the water is this much brighter than from above, and a little greener.
const vec3 LEVEL_GAIN = vec3(2.6, 4.2, 4.2);
const float SUN_LOBE_GAIN = 4.0;
const float GLOW_ASYMMETRY = 0.68;  // Of the phase function.
const float ISOTROPIC_GLOW = 0.4;   // The sunlight that is scattered every way alike.
// Near the surface, specks throw sunlight forward before the water has taken its red.
const float FORWARD_WHITE = 0.06;
const float FORWARD_PATH_M = 3.0;
const float SCATTERING_COLOUR = 0.01;  // Darker water has less in it to scatter the sun.
// The glow falls off from the surface into the deep, by these logs for a unit of the ray's sine. It
// levels off toward the zenith and the nadir.
const vec3 UPWARD_BRIGHTENING = vec3(4.6, 3.9, 3.5);
const vec2 LEVELLING = vec2(0.3, 7.0);  // Downward, and upward.

// The water's own light along an endless ray. It is brightest toward the sun, and dims with depth.
// `slant` scales the ray's rise, since a short ray gathers less of that fall-off.
vec3 underwater_glow(vec3 ray, float shafts, float slant) {
    float cosine = dot(ray, sun_under_water);
    float toward_sun = SUN_LOBE_GAIN * PI * henyey_greenstein(cosine, GLOW_ASYMMETRY);
    toward_sun /= 1.0 + 0.35 * toward_sun;
    vec3 daylight = sky_irradiance + sunlight_entering() * shafts * (ISOTROPIC_GLOW + toward_sun);
    float camera_depth = max(-camera_height, 0.0);
    float rise = ray.y / (1.0 + max(-LEVELLING.x * ray.y, LEVELLING.y * ray.y));
    rise *= slant;
    vec3 dimming = exp(-water_absorption * camera_depth / 2.0 + UPWARD_BRIGHTENING * rise);
    vec3 whitened = FORWARD_WHITE * square(toward_sun * shafts) * sunlight_entering();
    whitened *= saturate(luminance(water_colour) / SCATTERING_COLOUR);
    whitened *= exp(-water_absorption * (camera_depth + FORWARD_PATH_M));
    return (water_colour * LEVEL_GAIN * daylight + whitened) / PI * dimming;
}

// The radiance of something `range` metres along a unit ray, as the camera gets it.
vec3 underwater_fog(vec3 radiance, vec3 ray, float range) {
    float shafts = textureLod(light_shafts, gl_FragCoord.xy / picture_size, 0.0).x;
    vec3 passed = exp(-water_extinction * range);
    // Looking up, the surface itself brings the bright light. From -1, which leaves it out, to 1.
    float slant = ray.y > 0.0 ? 1.0 - 2.0 * passed.g : 1.0;
    return mix(underwater_glow(ray, shafts, slant), radiance, passed);
}

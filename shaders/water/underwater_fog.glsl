// The water between a camera under it and what it sees.

#include "core/view.glsl"
#include "water/water_volume.glsl"

#pragma switch(HAS_SHAFTS)

uniform sampler2D light_shafts;  // The sunlight along each ray, against its mean.

// Looking level, the water is this much brighter than from above, and a little greener.
const vec3 LEVEL_GAIN = vec3(2.5, 4.6, 4.2);

// The water's own light along an endless ray. It is brightest toward the sun, and dims with depth.
vec3 underwater_glow(vec3 ray, float shafts) {
    float toward_sun = 2.2 * PI * henyey_greenstein(dot(ray, sun_under_water), 0.55);
    vec3 daylight = sky_irradiance + sunlight_entering() * shafts * (0.45 + toward_sun);
    vec3 dimming = exp(-water_absorption * max(-camera_height, 0.0) / 2.0 + 0.9 * ray.y);
    return water_colour / PI * LEVEL_GAIN * daylight * dimming;
}

// The radiance of something `range` metres along a unit ray, as the camera gets it.
vec3 underwater_fog(vec3 radiance, vec3 ray, float range) {
#if HAS_SHAFTS
    float shafts = textureLod(light_shafts, gl_FragCoord.xy / picture_size, 0.0).x;
#else
    float shafts = 1.0;
#endif
    return mix(underwater_glow(ray, shafts), radiance, exp(-water_extinction * range));
}

// Light that has entered the water and been scattered by it.

#include "lib/view.glsl"
#include "sky/air.glsl"
#include "sky/light.glsl"

#pragma switch(AMONG_WAVES)  // Whether the camera is low enough that it might be under water.

uniform vec3 water_colour;
uniform float water_clarity;  // m

layout(std140) uniform Sounding {
    float submersion;  // How far the camera is under the surface, from surface/sound.comp.
};

// What leaves deep water through a surface with this normal.
vec3 upwelling(vec3 normal) {
    // Light spreads under the surface, so a wave's tilt changes only part of it.
    float facing_sun = mix(sun_direction.y, dot(normal, sun_direction), 0.5);
    return water_colour / PI * (sky_irradiance + sun_irradiance * max(facing_sun, 0.0));
}

// Per metre. Over `water_clarity`, green keeps 2% of a contrast, and red goes far sooner.
vec3 water_extinction() {
    return vec3(2.5, 1.0, 0.9) * 3.9 / water_clarity;
}

// The water's own light, from within it. It is brightest looking up, and dims with depth.
vec3 underwater_glow(vec3 ray) {
    const float LEVEL_GAIN = 6.0;
    vec3 dimming = exp(-water_extinction() / 4.0 * max(submersion, 0.0));
    return upwelling(vec3(0.0, 1.0, 0.0)) * dimming * LEVEL_GAIN * exp(1.2 * ray.y);
}

// The radiance of something `range` metres along a unit ray, as a camera under water gets it.
vec3 through_water(vec3 radiance, vec3 ray, float range) {
    return mix(underwater_glow(ray), radiance, exp(-water_extinction() * range));
}

// Light that has entered the water and been scattered by it.

#include "sky/air.glsl"
#include "core/light.glsl"

uniform vec3 water_colour;
uniform vec3 water_absorption;  // Per metre. Diffuse daylight dims by this.
uniform vec3 water_extinction;  // Per metre. A sharp image dims by this.
uniform vec3 sun_under_water;   // The direction toward it, once refracted.

// What leaves deep water through a surface with this normal.
vec3 upwelling(vec3 normal, float sun_visibility) {
    // Light spreads under the surface, so a wave's tilt changes only part of it.
    float facing_sun = mix(sun_direction.y, dot(normal, sun_direction), 0.6);
    return water_colour / PI * (sky_irradiance + sun_irradiance * sun_visibility * max(facing_sun, 0.0));
}

// The sun's irradiance on a level surface just under the sea. A low sun is mostly reflected.
vec3 sunlight_entering() {
    float rise = max(sun_direction.y, 0.0);
    return sun_irradiance * rise * (0.98 - 0.75 * square(square(square(1.0 - rise))));
}

// Light that has entered the water and been scattered by it.

#include "core/light.glsl"
#include "lib/math.glsl"
#include "lib/phase.glsl"

uniform mediump vec3 water_colour;
uniform mediump vec3 water_absorption;  // Per metre. Diffuse daylight dims by this.
uniform mediump vec3 water_extinction;  // Per metre. A sharp image dims by this.
uniform vec3 sun_under_water;  // The direction toward the sun, once refracted.

const float TILT_SHARE = 0.9;  // Light spreads under the surface, so a wave's tilt changes part.

// What leaves deep water through a surface with this normal.
vec3 upwelling(vec3 normal, float sun_visibility) {
    float facing_sun = mix(sun_direction.y, dot(normal, sun_direction), TILT_SHARE);
    vec3 daylight = sky_irradiance + sun_irradiance * sun_visibility * max(facing_sun, 0.0);
    return water_colour / PI * daylight;
}

// The sun's irradiance on a level surface just under the sea. A low sun is mostly reflected.
vec3 sunlight_entering() {
    float sin_elevation = max(sun_direction.y, 0.0);
    float transmittance = 0.98 - 0.75 * square(square(square(1.0 - sin_elevation)));
    return sun_irradiance * sin_elevation * transmittance;
}

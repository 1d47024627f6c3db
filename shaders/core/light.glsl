// The sun, and the light at sea level as sky/auto_exposure.kernel measures it. At night the moon
// stands in for the sun, under the same names.

const float SUN_RADIUS = 0.00465;  // rad

uniform vec3 sun_direction;  // A unit vector toward the sun.
uniform vec3 sea_colour;     // The share of the daylight that comes back out of the water.

layout(std140) uniform Light {
    vec3 sun_irradiance;  // On a surface that faces the sun, out of any shadow.
    float exposure;       // The gain that suits the whole sky.
    vec3 sky_irradiance;  // On a level surface.
    float pre_exposure;   // Brings radiance near 1, where half floats can hold it.
};

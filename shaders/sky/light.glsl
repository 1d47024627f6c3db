// The light at sea level, as sky/meter.comp measures it.

layout(std140) uniform Light {
    vec3 sun_irradiance;  // On a surface that faces the sun, out of any shadow.
    float exposure;       // Takes radiance to the scale that tone mapping expects.
    vec3 sky_irradiance;  // On a level surface.
    float storage_gain;   // Brings radiance near 1, where half floats can hold it.
};

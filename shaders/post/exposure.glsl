// What the sensor multiplies radiance by, as post/meter.kernel measures it.

layout(std140) uniform Gains {
    vec3 channel_gains;  // With the white balance.
    float gain;          // Without it.
};

// From 0 to 1, for an exposed luminance. It is about even in stops around a middle grey.
float lightness(float exposed) {
    return exposed / (exposed + 0.3);
}

// What the sensor multiplies radiance by, as post/meter.kernel measures it.

layout(std140) uniform Gains {
    vec3 channel_gains;  // With the white balance.
    float gain;          // Without it.
};

// Small pure functions that every stage may use.

const float PI = 3.14159265359;
const float TAU = 2.0 * PI;
const vec3 UP = vec3(0.0, 1.0, 0.0);
const float GOLDEN_TURN = 0.38196601;  // Successive multiples spread evenly around a circle.

float square(float x) {
    return x * x;
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

// Zero in place of a NaN or an infinity. It tests the bits, as a compiler may assume `isnan` false.
vec4 finite_or_zero(vec4 v) {
    const uint EXPONENT_BITS = 0x7F800000u;
    return any(equal(floatBitsToUint(v) & EXPONENT_BITS, uvec4(EXPONENT_BITS))) ? vec4(0.0) : v;
}

// Of linear light with sRGB primaries.
float luminance(vec3 colour) {
    return dot(colour, vec3(0.2126, 0.7152, 0.0722));
}

// The direction of v. Any direction will do for a vector too short to have one.
vec2 direction_of(vec2 v) {
    float length_squared = dot(v, v);
    return length_squared > 1e-20 ? v * inversesqrt(length_squared) : vec2(1.0, 0.0);
}

// (cos, sin) of an angle in turns. GPUs lose precision outside -pi to pi, so it is wrapped first.
vec2 phasor(float turns) {
    float angle = TAU * (turns - round(turns));
    return vec2(cos(angle), sin(angle));
}

// A symmetric 2 x 2 matrix is stored as (xx, zz, xz). This gives v' M v.
float quadratic_form(vec3 matrix, vec2 v) {
    return dot(matrix, vec3(v * v, 2.0 * v.x * v.y));
}

// The standard normal distribution function, within 0.001 and with the right tail (Page 1977).
float normal_cdf(float deviations) {
    float z = clamp(deviations, -6.0, 6.0);
    return 1.0 / (1.0 + exp(-z * (1.5976 + 0.070566 * z * z)));
}

// From 0 to 1, smoothly, between two edges.
float smooth_between(vec2 edges, float value) {
    return smoothstep(edges.x, edges.y, value);
}

// Complex numbers as (real, imaginary). A vec4 holds two of them.

vec2 times_i(vec2 z) {
    return vec2(-z.y, z.x);
}

vec4 times_i(vec4 pair) {
    return vec4(times_i(pair.xy), times_i(pair.zw));
}

vec2 conjugate(vec2 z) {
    return vec2(z.x, -z.y);
}

vec2 multiply(vec2 z, vec2 factor) {
    return z * factor.x + times_i(z) * factor.y;
}

vec4 multiply(vec4 pair, vec2 factor) {
    return pair * factor.x + times_i(pair) * factor.y;
}

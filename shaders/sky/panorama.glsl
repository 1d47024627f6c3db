// A panorama is a table of the light from every direction. Its upper half is the sky. Its lower
// half is the colour that haze tends to, looking down at the sea.
//
// Columns run from the sun's bearing to the opposite one, by the sine of half the angle. Rows go
// by the square root of the rise, since the sky changes fastest at the horizon.

#include "sky/air.glsl"

const vec2 PANORAMA_SIZE = vec2(64.0, 128.0);

float panorama_column(vec3 direction) {
    float cosine = dot(direction_of(direction.xz), sun_bearing);
    return sqrt(saturate(0.5 - 0.5 * cosine));
}

// `signed_root` is the square root of the rise, negative below the horizon.
vec3 read_panorama(sampler2D panorama, float column, float signed_root) {
    vec2 place = vec2(column, 0.5 + 0.5 * signed_root);
    return textureLod(panorama, (place * (PANORAMA_SIZE - 1.0) + 0.5) / PANORAMA_SIZE, 0.0).rgb;
}

vec3 read_panorama(sampler2D panorama, vec3 direction) {
    float signed_root = sign(direction.y) * sqrt(abs(direction.y));
    return read_panorama(panorama, panorama_column(direction), signed_root);
}

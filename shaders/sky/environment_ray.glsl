// Where this fragment of the environment map looks: the inverse of sky/environment_map.glsl.

#include "sky/sky_view.glsl"
#include "sky/environment_map.glsl"

uniform ivec2 target_size;

// From -1 to 1.
vec2 own_environment_place() {
    return 2.0 * (gl_FragCoord.xy - 0.5) / vec2(target_size - 1) - 1.0;
}

vec3 environment_ray(vec2 place) {
    vec2 halved = normalize(vec2(environment_focus.z * (1.0 - abs(place.x)), place.x));
    vec2 turn = vec2(square(halved.x) - square(halved.y), 2.0 * halved.x * halved.y);
    vec2 heading = environment_focus.xy;
    float sin_elevation = square(0.5 + 0.5 * place.y);
    vec2 level = mat2(heading, -heading.y, heading.x) * turn;
    level *= sqrt(saturate(1.0 - square(sin_elevation)));
    return vec3(level.x, sin_elevation, level.y);
}

// The angle that this texel spans.
float environment_spread() {
    vec2 place = own_environment_place(), inward = -sign(place) * 2.0 / vec2(target_size);
    return distance(environment_ray(place), environment_ray(place + inward)) / sqrt(2.0);
}

// Where this fragment of the environment map looks: the inverse of sky/environment_map.glsl.

#include "sky/sky_view.glsl"

uniform ivec2 target_size;

// From -1 to 1.
vec2 environment_place() {
    return 2.0 * (gl_FragCoord.xy - 0.5) / vec2(target_size - 1) - 1.0;
}

vec3 environment_ray() {
    vec2 place = environment_place();
    float sin_elevation = square(saturate(1.0 - dot(place, place)));
    vec2 level = direction_of(place) * sqrt(saturate(1.0 - square(sin_elevation)));
    return vec3(level.x, sin_elevation, level.y);
}

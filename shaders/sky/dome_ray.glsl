// Where this fragment of a dome looks: the inverse of sky/dome.glsl.

#include "sky/panorama.glsl"

uniform sampler2D sky_from_sea;
uniform ivec2 sketch_size;

// From -1 to 1.
vec2 dome_place() {
    return 2.0 * (gl_FragCoord.xy - 0.5) / vec2(sketch_size - 1) - 1.0;
}

vec3 dome_ray() {
    vec2 place = dome_place();
    float rise = square(saturate(1.0 - dot(place, place)));
    vec2 level = direction_of(place) * sqrt(1.0 - square(rise));
    return vec3(level.x, rise, level.y);
}

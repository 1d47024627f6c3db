// How what a pixel sees moves in the picture, over an interval.

#include "core/view.glsl"

uniform mat3 lens_to_world;
uniform mat3 later_lens_to_world;
// For a plain pinhole, its later focal lengths and principal point. Then the result is in pixels.
// Otherwise they are 0, and it is the change of the unit ray in the lens's axes.
uniform vec4 later_intrinsics;

const float NEAREST_DEPTH_M = 0.01;

// `toward` is from the later camera to where the pixel's point then is.
vec4 flow_toward(vec3 toward) {
    vec3 seen = toward * later_lens_to_world;
    vec2 pixel = seen.xy / max(seen.z, NEAREST_DEPTH_M) * later_intrinsics.xy + later_intrinsics.zw;
    vec3 turn = normalize(seen) - normalize(ray_through(gl_FragCoord.xy)) * lens_to_world;
    return vec4(later_intrinsics.x > 0.0 ? vec3(pixel - gl_FragCoord.xy, 0.0) : turn, 0.0);
}

// A quad that covers a splash's foam, wherever the waves may have carried it.

#include "core/view.glsl"
#include "lib/quad.glsl"
#include "lib/random.glsl"
#include "particles/splash.glsl"
#include "particles/sprite_light.glsl"

uniform float wave_reach;  // How far the water can have moved since it was hit, in metres.

flat out vec2 centre;  // A rest position.
flat out float radius;
flat out float age;
flat out vec2 lace_offset;
flat out vec3 light;

void main() {
    centre = splash_rest;
    radius = splash_height * (0.2 + 0.75 * sqrt(splash_age));
    age = splash_age;
    lace_offset = random3(uvec3(seed)).xy;
    light = sprite_light(splash_origin, 1.0, 1.0, 0.7).sunlit;
    vec2 corner = (2.0 * quad_corner(gl_VertexID) - 1.0) * (1.5 * radius + wave_reach);
    gl_Position = project(splash_origin + mat2x3(camera_to_world) * corner);
}

// A vertex of a boulder, which lies partly sunk in the ground.

#include "core/view.glsl"
#include "lib/random.glsl"
#include "terrain/heightmap.glsl"

uniform float least_pixels;

in vec3 vertex_position;
in vec4 boulder;  // x, z, its radius and a seed.
in float boulder_tile;

out vec3 position;
out vec3 from_middle;  // In its radius.
flat out vec2 tile_and_tone;

const vec3 LEAST_AXES = vec3(0.95, 0.55, 0.7);
const float AXIS_SPREAD = 0.45;

void main() {
#if HAS_LAND
    vec3 turns = random3(uvec3(boulder.w, 0, 0)), variety = random3(uvec3(boulder.w, 1, 0));
    vec2 first = phasor(turns.x), second = phasor(turns.y), third = phasor(turns.z);
    from_middle = vertex_position;
    from_middle.xy *= mat2(first, -first.y, first.x);
    from_middle.yz *= mat2(second, -second.y, second.x);
    from_middle *= LEAST_AXES + AXIS_SPREAD * variety;
    from_middle.xz *= mat2(third, -third.y, third.x);

    vec3 middle = vec3(boulder.x, heightmap_at(int(boulder_tile), boulder.xy, 1.0).x, boulder.y);
    // It grows out of the ground as the camera nears, so that it does not pop up.
    float pixels = boulder.z * focal_length / distance(middle, camera_height * UP);
    float radius = boulder.z * saturate(2.0 * (pixels / least_pixels - 1.0));
    position = middle + radius * (from_middle + 0.2 * UP);
    tile_and_tone = vec2(boulder_tile, fract(37.0 * variety.x));
    gl_Position = project(position);
#endif
}

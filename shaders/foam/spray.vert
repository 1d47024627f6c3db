// One puff of spray. It keeps its place on the sea, and shows only while there is foam at it.

#include "clouds/shadow.glsl"
#include "foam/records.glsl"
#include "lib/quad.glsl"
#include "lib/random.glsl"
#include "sky/haze.glsl"
#include "sky/light.glsl"
#include "under/port.glsl"
#include "waves/displacement.glsl"

uniform vec2 wind_velocity;
uniform float spray_density;
uniform float spray_time;  // s, within a loop of 64.
uniform int square_index;
uniform float square_side;  // m
uniform vec2 square_shift;

out vec2 in_puff;  // From -1 to 1.
flat out vec2 mottle;
flat out vec2 depth_and_radius;
flat out vec4 light;  // Premultiplied by its opacity.

const float OPACITY = 0.42;
const float WIND_SHARE = 0.33;
const float STRETCH = 1.9;  // Its width over its height.

// The square lies ahead of the camera, and a puff fades out before it wraps to the other side.
float presence(vec2 in_square, vec2 rest, float age) {
    float inside = 1.0 - smoothstep(0.38, 0.5, max(abs(in_square.x), abs(in_square.y)));
    float away = smoothstep(0.08, 0.25, length(vec3(rest, camera_height)) / square_side);
    float breaking = smoothstep(-0.1, 0.7, breaking_at(rest, 0.0).x);
    return inside * away * breaking * smoothstep(0.0, 0.1, age) * square(1.0 - age);
}

vec3 spray_light(vec3 position) {
    vec3 offset = position - vec3(0.0, camera_height, 0.0);
    vec3 ray = normalize(offset);
    float sun_share = cloud_shadow(position) * henyey_greenstein(dot(ray, sun_direction), 0.45);
    vec3 lit = sky_irradiance / PI + 2.0 * sun_share * sun_irradiance;
    return through_haze(lit, ray, length(offset), position.y);
}

void main() {
    uvec3 key = uvec3(gl_VertexID / 6, square_index, 0);
    vec3 lot = random3(key);
    vec3 look = random3(~key);
    float age = fract(lot.z + spray_time * round(26.0 + 20.0 * look.z) / 64.0);
    vec2 ahead = 0.42 * camera_to_world[2].xz;
    vec2 in_square = fract(lot.xy + square_shift - ahead + 0.5) - 0.5;
    vec2 rest = (in_square + ahead) * square_side;
    float opacity = OPACITY * spray_density * presence(in_square, rest, age);

    gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
    ONLY_IF(opacity > 0.004) {
        float radius = 0.05 * sqrt(square_side) * (0.7 + 2.6 * age);
        vec3 position = vec3(rest.x, 0.0, rest.y) + wave_displacement(rest, radius);
        position.xz += 2.0 * WIND_SHARE * wind_velocity * age * sqrt(age);
        position.y += 0.6 * radius + 0.55 * wave_height * age * (1.0 - 0.6 * age) * look.x;
        float depth = dot(position - vec3(0.0, camera_height, 0.0), camera_to_world[2]);
        opacity *= smoothstep(2.0, 8.0, depth / radius) * float(!is_camera_under());

        in_puff = 2.0 * quad_corner(gl_VertexID % 6) - 1.0;
        mottle = look.xy;
        depth_and_radius = vec2(depth, radius);
        light = opacity * vec4(spray_light(position), 1.0);
        vec3 corner = mat2x3(camera_to_world) * (in_puff * vec2(STRETCH, 1.0) * radius);
        gl_Position = opacity > 0.0 ? project(position + corner) : gl_Position;
    }
}

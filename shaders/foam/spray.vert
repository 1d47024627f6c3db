// One puff of spray. It keeps its place on the sea, and shows only while there is foam at it.

#include "clouds/shadow.glsl"
#include "foam/records.glsl"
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

const float OPACITY = 0.3;
const float WIND_SHARE = 0.33;
const float STRETCH = 1.9;  // Its width over its height.

float presence(vec2 rest, float age) {
    float away = length(vec3(rest, camera_height)) / square_side;
    float in_square = smoothstep(0.05, 0.13, away) * (1.0 - smoothstep(0.35, 0.5, away));
    float breaking = smoothstep(-0.1, 0.7, breaking_at(rest, 0.0).x);
    return in_square * breaking * smoothstep(0.0, 0.12, age) * square(1.0 - age);
}

void main() {
    uvec3 key = uvec3(gl_InstanceID, square_index, 0);
    vec3 lot = random3(key);
    float lives = lot.z + spray_time * round(24.0 + 16.0 * fract(31.0 * lot.z)) / 64.0;
    float age = fract(lives);
    vec2 rest = (fract(lot.xy + square_shift + 0.5) - 0.5) * square_side;
    float radius = 0.055 * sqrt(square_side) * (1.0 + 2.6 * age);

    vec3 position = vec3(rest.x, 0.0, rest.y) + wave_displacement(rest, radius);
    position.xz += 2.0 * WIND_SHARE * wind_velocity * age * sqrt(age);
    position.y += radius * 0.7 + wave_height * 0.3 * age * (1.0 - 0.6 * age) * fract(57.0 * lot.z);
    vec3 offset = position - vec3(0.0, camera_height, 0.0);
    vec3 ray = normalize(offset);
    float sun_share = cloud_shadow(position) * henyey_greenstein(dot(ray, sun_direction), 0.45);
    vec3 lit = 0.85 * sky_irradiance / PI + 2.0 * sun_share * sun_irradiance;
    float opacity = OPACITY * spray_density * presence(rest, age) * float(!is_camera_under());
    opacity *= smoothstep(1.0, 4.0, length(offset) / radius);
    light = opacity * vec4(through_haze(lit, ray, length(offset), position.y), 1.0);

    in_puff = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    mottle = random3(~key).xy;
    depth_and_radius = vec2(dot(offset, camera_to_world[2]), radius);
    position += mat2x3(camera_to_world) * (in_puff * vec2(STRETCH, 1.0) * radius);
    gl_Position = opacity > 1e-3 ? project(position) : vec4(2.0, 2.0, 0.0, 1.0);
}

// The puffs of spray. Each keeps its place on the sea, and shows only while there is foam at it.
// A square has two rows: the puffs' positions and radii, and then their light, premultiplied by
// their opacity.
#include "clouds/shadow.glsl"
#include "foam/records.glsl"
#include "lib/random.glsl"
#include "sky/haze.glsl"
#include "sky/light.glsl"
#include "under/port.glsl"
#include "waves/displacement.glsl"

layout(local_size_x = 64) in;

const int SQUARES = 3;

uniform writeonly image2D target;
uniform vec2 wind_velocity;
uniform float spray_density;
uniform float spray_time;      // s, within a loop of 64.
uniform vec3 squares[SQUARES];  // How far the sea has slid past the camera in sides, and a side.

const float OPACITY = 0.42;
const float WIND_SHARE = 0.33;

// The square lies ahead of the camera, and a puff fades out before it wraps to the other side.
float presence(vec2 in_square, vec2 rest, float side, float age) {
    float inside = 1.0 - smoothstep(0.38, 0.5, max(abs(in_square.x), abs(in_square.y)));
    float away = smoothstep(0.08, 0.25, length(vec3(rest, camera_height)) / side);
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
    ivec2 puff = ivec2(gl_GlobalInvocationID.xy);
    vec3 lot = random3(uvec3(puff, 0));
    vec3 look = random3(~uvec3(puff, 0));
    float age = fract(lot.z + spray_time * round(26.0 + 20.0 * look.z) / 64.0);
    float side = squares[puff.y].z;
    vec2 ahead = 0.42 * camera_to_world[2].xz;
    vec2 in_square = fract(lot.xy + squares[puff.y].xy - ahead + 0.5) - 0.5;
    vec2 rest = (in_square + ahead) * side;

    float radius = 0.05 * sqrt(side) * (0.7 + 2.6 * age);
    vec3 position = vec3(rest.x, 0.0, rest.y) + wave_displacement(rest, radius);
    position.xz += 2.0 * WIND_SHARE * wind_velocity * age * sqrt(age);
    position.y += 0.6 * radius + 0.55 * wave_height * age * (1.0 - 0.6 * age) * look.x;

    float depth = dot(position - vec3(0.0, camera_height, 0.0), camera_to_world[2]);
    float opacity = OPACITY * spray_density * presence(in_square, rest, side, age);
    opacity *= smoothstep(2.0, 8.0, depth / radius) * float(!is_camera_under());
    imageStore(target, ivec2(puff.x, 2 * puff.y), vec4(position, radius));
    imageStore(target, ivec2(puff.x, 2 * puff.y + 1), opacity * vec4(spray_light(position), 1.0));
}

// One raindrop, drawn out over the time that a shutter is open.

#include "core/light.glsl"
#include "core/view.glsl"
#include "core/waterline.glsl"
#include "lib/quad.glsl"
#include "lib/random.glsl"
#include "sky/cloud_shadow.glsl"
#include "sky/sky_view.glsl"

uniform vec3 rain_velocity;
uniform vec3 rain_patch;  // x and z of its middle, and half its side.
uniform uint rain_seed;
uniform int box_index;
uniform float box_side;   // m
uniform vec3 box_shift;   // How far the rain has fallen past the camera, in boxes.

noperspective out vec2 in_streak;  // From -1 to 1, across and along.
out float depth;
flat out vec4 light;  // Premultiplied by its opacity.

const float SHUTTER_S = 1.0 / 110.0;
// Far streaks stand for many drops each, so their width goes with the box.
const float WIDTH_BOXES = 0.0003;
const float OPACITY = 0.15;
const float NEAREST_BOXES = 0.1;
const float DROP_ASYMMETRY = 0.65;  // Of the phase function.
const float STRAY_SHARE = 0.05;     // Of the rain's speed: how far a drop's velocity varies.

// A drop is a wide-angle lens, so it shows the mean of the sky behind it, and the glow of the sun.
vec3 drop_light(vec3 ray) {
    vec3 behind = read_sky_view(sky_from_camera, sky_view_column(ray), 0.6);
    vec3 glow = sun_irradiance * henyey_greenstein(dot(ray, sun_direction), DROP_ASYMMETRY);
    glow *= cloud_shadow(vec3(0.0));
    return 0.5 * behind + 0.7 * sky_irradiance / PI + glow;
}

// A drop fades in and out at the walls of its box, and falls only on `rain_patch`.
float presence(vec3 offset) {
    float away = length(offset) / box_side;
    float in_box = smoothstep(1.0, 1.6, away / NEAREST_BOXES) * (1.0 - smoothstep(0.38, 0.5, away));
    vec2 from_middle = abs(offset.xz - rain_patch.xy);
    float over_patch = step(max(from_middle.x, from_middle.y), rain_patch.z);
    return in_box * over_patch * float(!is_camera_under());
}

void main() {
    uvec3 key = uvec3(gl_VertexID / 6, box_index, rain_seed);
    vec3 offset = (fract(random3(key) + box_shift + 0.5) - 0.5) * box_side;
    vec3 variety = random3(~key);
    vec3 stray = STRAY_SHARE * length(rain_velocity) * (variety - 0.5);
    vec3 travel = (rain_velocity + stray) * SHUTTER_S * (0.6 + 0.8 * variety.x);
    vec3 head = offset * camera_to_world;
    vec3 tail = (offset - travel) * camera_to_world;
    float nearest = NEAREST_BOXES * box_side / 4.0;
    float strength = presence(offset) * step(nearest, min(head.z, tail.z));

    vec2 head_pixels = to_pixels(head.xy / max(head.z, nearest));
    vec2 tail_pixels = to_pixels(tail.xy / max(tail.z, nearest));
    vec2 along = direction_of(head_pixels - tail_pixels);
    float width = (0.5 + variety.y) * WIDTH_BOXES * box_side / max(head.z, nearest) * focal_length;
    width /= pixel_width;
    // One that is thinner than a pixel is drawn a pixel wide, and fainter.
    float drawn = max(width, 1.0);

    vec2 corner = quad_corner(gl_VertexID % 6);
    in_streak = 2.0 * corner - 1.0;
    depth = mix(tail.z, head.z, corner.y);
    light = OPACITY * strength * width / drawn * vec4(drop_light(normalize(offset)), 1.0);
    vec2 pixels = mix(tail_pixels, head_pixels, corner.y) + principal_point - picture_size / 2.0;
    pixels += drawn * mat2(-along.y, along.x, along) * in_streak;
    gl_Position = vec4(strength > 0.0 ? 2.0 * pixels / picture_size : vec2(2.0), 0.0, 1.0);
}

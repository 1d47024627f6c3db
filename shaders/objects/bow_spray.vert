// A sprite of the spray that a bow throws. Each flies again and again, and has no memory.

#include "core/view.glsl"
#include "lib/quad.glsl"
#include "lib/random.glsl"
#include "objects/pose.glsl"
#include "particles/drop_light.glsl"

#pragma from ocean.constants import GRAVITY
#pragma from ocean.render.objects.bow_spray import LEAST_SPRAY_SPEED, LOOP_SECONDS

uniform float spray_time;

in vec4 aft_breadths;  // These four are as in collar.vert.
in vec4 fore_breadths;
in vec2 hull_span;
in vec2 motion;
in float first_sprite;
in float drop_scale;  // Few are drawn where it is small, and each then stands for several.

out vec2 in_sprite;  // These four are as in particles/spray.vert.
flat out vec2 mottle;
flat out vec2 depth_and_radius;
flat out vec4 light;

const float THROW_SHARE = 0.42;     // Of the hull's speed, upward at the most.
const float HIGHEST_BEAMS = 0.45;
const float FULL_SPRAY_SPEED = 9.0;  // m/s
const float DROP_OPACITY = 0.7;
const float MIST_OPACITY = 0.1;
const float STREAK_STRETCH = 3.0;

void main() {
    uint index = uint(first_sprite) + uint(gl_VertexID / 6);
    float speed = motion.x, beam = 2.0 * max(aft_breadths.w, fore_breadths.x);
    float fastest = min(THROW_SHARE * speed, sqrt(2.0 * GRAVITY * HIGHEST_BEAMS * beam));
    // Its flights divide the loop whatever the speed, so that a change of speed makes none jump.
    float flights = spray_time / LOOP_SECONDS * ceil(90.0 / sqrt(max(beam / 2.5, 1.0)));
    flights += random3(uvec3(index, 0, 0)).x;
    vec3 chance = random3(uvec3(index, uint(flights), 1));
    float flown = fract(flights), rise = fastest * (0.35 + 0.65 * chance.x);
    float age = flown * 2.0 * rise / GRAVITY, side = index % 2u == 0u ? 1.0 : -1.0;

    // It leaves the forward part of the waterline, outward, and lags behind the hull.
    float abaft = 0.04 + min(0.3, 1.2 * beam / (hull_span.y - hull_span.x)) * chance.y;
    float breadth = mix(0.0, fore_breadths.y, sqrt(min(abaft / 0.31, 1.0)));
    vec2 on_hull = vec2(mix(hull_span.y, hull_span.x, abaft), side * breadth);
    on_hull += age * vec2(-0.75 * speed, side * rise * (0.5 + 0.9 * chance.z));
    vec2 ahead = direction_of(-pose_back.xz);
    vec2 place = pose_origin.xz + mat2(ahead, -ahead.y, ahead.x) * on_hull;
    vec3 position = vec3(place.x, pose_origin.y + age * (rise - GRAVITY * age / 2.0), place.y);
    // Most are drops, and a few are the mist between them.
    bool is_mist = index % 16u < 2u;
    float radius = (is_mist ? 0.12 + 0.35 * flown : 0.012 + 0.04 * flown) * sqrt(beam);
    radius *= is_mist ? sqrt(drop_scale) : drop_scale;
    // A slower bow throws fewer.
    float strength = smoothstep(LEAST_SPRAY_SPEED, FULL_SPRAY_SPEED, speed);
    radius *= step(random3(uvec3(index, uint(flights), 2)).x, strength);
    vec2 sideways = mat2(ahead, -ahead.y, ahead.x) * vec2(-0.75 * speed, side * rise);
    vec3 flight = vec3(sideways.x, rise - GRAVITY * age, sideways.y);
    vec2 streak = direction_of((flight * camera_to_world).xy);

    light = vec4(drop_light(position), 1.0) * (is_mist ? MIST_OPACITY * drop_scale : DROP_OPACITY);
    light *= (1.0 - flown) * smoothstep(0.0, 0.08, flown);
    in_sprite = 2.0 * quad_corner(gl_VertexID % 6) - 1.0;
    mottle = chance.zx;
    vec2 corner = mat2(STREAK_STRETCH * streak, -streak.y, streak.x) * in_sprite * radius;
    gl_Position = project(position + mat2x3(camera_to_world) * corner);
    depth_and_radius = vec2(gl_Position.w, radius / 2.0);
}

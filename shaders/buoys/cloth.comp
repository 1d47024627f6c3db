// One Verlet step of the flags, with springs to the eight neighbours.

#include "buoys/flag.glsl"
#include "lattice/kernel.glsl"
#include "lib/maths.glsl"

#pragma switch(IS_HOISTING)  // Whether this sets the first state instead.

uniform vec2 downwind;
uniform float wind_speed;
uniform vec3 flutter_turns;
uniform vec3 flutter_waves;  // m
uniform float step_seconds;

const vec3 GRAVITY = vec3(0.0, -9.81, 0.0);
// The share of a spring's error that a step takes out: along the threads, and across them.
const vec2 STIFFNESS = vec2(0.7, 0.035);
// Per second, in still air and for each m/s of wind.
const vec2 SKIN_DRAG = vec2(2.6, 0.5);
const vec2 FACE_DRAG = vec2(2.0, 2.4);
const vec2 FLUTTER = vec2(0.3, 0.15);
const float GUSTS = 0.12;

vec3 hoisted(int flag, ivec2 point) {
    // A little curl decides which way it folds as it falls.
    float curl = 0.02 * float(point.x) * sin(0.7 * float(point.x) + float(flag));
    vec2 level = float(point.x) * downwind + curl * vec2(-downwind.y, downwind.x);
    return SPACING * vec3(level.x, -point.y, level.y);
}

vec3 air_velocity(int flag, ivec2 point) {
    vec3 travelled = SPACING * (float(point.x) + vec3(0.45, -0.3, 0.0) * float(point.y));
    vec3 turns = travelled / flutter_waves - flutter_turns + float(flag) * vec3(0.37, 0.71, 0.19);
    float gust = GUSTS * phasor(turns.z).y;
    float aside = dot(FLUTTER, vec2(phasor(turns.x).y, phasor(turns.y).y)) + gust;
    vec2 level = wind_speed * ((1.0 + gust) * downwind + aside * vec2(-downwind.y, downwind.x));
    return vec3(level.x, 0.0, level.y);
}

vec3 spring_pull(int flag, ivec2 point, vec3 position) {
    vec3 pull = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3 - 1, i / 3 - 1);
        vec3 span = flag_point(flag, point + offset, 0) - position;
        float error = 1.0 - SPACING * length(vec2(offset)) * inversesqrt(dot(span, span) + 1e-12);
        bool exists = i != 4 && point + offset == clamp(point + offset, ivec2(0), POINTS - 1);
        pull += float(exists) * STIFFNESS[1 - i % 2] * error * span;
    }
    return pull;
}

// No point gets further from a pin than the cloth between them allows (Kim et al. 2012).
vec3 tethered(vec3 position, ivec2 point, int pin_row) {
    vec3 pin = vec3(0.0, -SPACING * float(pin_row), 0.0);
    float most = SPACING * distance(vec2(point), vec2(0.0, pin_row));
    return pin + (position - pin) * min(most / max(distance(position, pin), 1e-9), 1.0);
}

vec3 moved(int flag, ivec2 point) {
    vec3 position = flag_point(flag, point, 0);
    vec3 velocity = (position - flag_point(flag, point, 1)) / step_seconds;
    vec3 normal = flag_normal(flag, point);
    vec3 flow = air_velocity(flag, point) - velocity;
    vec2 speeds = vec2(1.0, wind_speed);
    vec3 drag = dot(SKIN_DRAG, speeds) * flow + dot(FACE_DRAG, speeds) * dot(flow, normal) * normal;
    velocity += step_seconds * (GRAVITY + drag);
    position += step_seconds * velocity + spring_pull(flag, point, position);
    return tethered(tethered(position, point, 0), point, point.y);
}

vec4 value_at(ivec2 cell) {
    int flag = cell.y / POINTS.y;
    ivec2 point = cell % POINTS;
#if IS_HOISTING
    return vec4(hoisted(flag, point), 0.0);
#else
    return vec4(cell.x < POINTS.x ? moved(flag, point) : flag_point(flag, point, 0), 0.0);
#endif
}

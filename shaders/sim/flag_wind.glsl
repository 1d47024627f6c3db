// The air that the flags fly in: a steady wind, with eddies that run down each flag.

#include "lib/math.glsl"
#include "sim/cloth.glsl"

uniform vec2 downwind;
uniform float wind_speed;
uniform vec3 flutter_turns;
uniform vec3 flutter_waves;  // m
uniform float step_seconds;

const vec2 FLUTTER = vec2(0.3, 0.15);
const float GUSTS = 0.12;

vec3 air_velocity(int flag, ivec2 point) {
    vec3 travelled = SPACING_M * (float(point.x) + vec3(0.45, -0.3, 0.0) * float(point.y));
    vec3 turns = travelled / flutter_waves - flutter_turns + float(flag) * vec3(0.37, 0.71, 0.19);
    float gust = GUSTS * phasor(turns.z).y;
    float aside = dot(FLUTTER, vec2(phasor(turns.x).y, phasor(turns.y).y)) + gust;
    vec2 level = wind_speed * ((1.0 + gust) * downwind + aside * vec2(-downwind.y, downwind.x));
    return vec3(level.x, 0.0, level.y);
}

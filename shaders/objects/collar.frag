// Adds the white water and the rings around a hull to the wake map. They come only from motion
// through the water.

#include "lib/math.glsl"

#pragma from ocean.render.objects.wake_map import RING_WAVELENGTH_M

uniform float foam_amount;
uniform float ring_turns;

in vec2 on_hull;
in vec2 from_origin;
flat in vec2 ahead;
flat in mat3x4 hull;  // As collar.vert packs it.

out vec4 marks;

const float WHITE_SPEED = 6.0;      // m/s ahead, for a bow wave that is all white.
const float WHITE_STIRRING = 0.4;  // m/s up or down, for a collar that is.
const float RING_SLOPE = 0.16;
const float RINGING_STIRRING = 0.05;  // m/s up or down, for rings that steep.
const float RING_REACH_M = 3.0;
const float COLLAR_M = 0.9;
const float STEM_NARROWING = 4.0;   // Little of it is pushed ahead of the stem.
const float WASH_SLOPE = 0.2;       // The bow wave leaves the stem at this slope.

float half_breadth(float along) {
    float station = clamp(8.0 * along - 0.5, 0.0, 7.0);
    vec4 aft = max(1.0 - abs(station - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
    vec4 fore = max(1.0 - abs(station - vec4(4.0, 5.0, 6.0, 7.0)), 0.0);
    return (dot(aft, hull[0]) + dot(fore, hull[1])) * saturate(16.0 * (1.0 - along));
}

// The slope of the rings that run out from a hull that lies still, as the waves lap at it.
vec2 rings(float gap, float half_beam) {
    const vec3 WOBBLE = vec3(1.7, 2.3, 0.4);  // rad/m along and across the hull, and turns.
    float turns = gap / RING_WAVELENGTH_M - ring_turns + WOBBLE.z * sin(dot(WOBBLE.xy, on_hull));
    float shown = square(saturate(1.0 - gap / RING_REACH_M)) * saturate(2.0 - 5.0 * fwidth(turns));
    float on_keel = min(max(on_hull.x, hull[2].x + half_beam), hull[2].y - half_beam);
    return RING_SLOPE * shown * phasor(turns).x * direction_of(from_origin - ahead * on_keel);
}

void main() {
    float stern = hull[2].x, bow = hull[2].y, speed = hull[2].z, stirring = hull[2].w;
    float half_beam = max(hull[0].w, hull[1].x);
    float breadth = half_breadth((on_hull.x - stern) / (bow - stern));
    float beyond = max(stern - on_hull.x, on_hull.x - bow);
    float gap = length(max(vec2(beyond, abs(on_hull.y) - breadth), 0.0));
    float collar = smoothstep(0.0, WHITE_STIRRING, stirring) * saturate(1.0 - gap / COLLAR_M);

    // The wash is whitest along its outer edge, where the bow wave falls.
    float abaft = max(bow - on_hull.x, 0.0);
    float pace = smoothstep(0.0, WHITE_SPEED, speed);
    float width = pace * min(0.3 * half_beam + WASH_SLOPE * abaft, 1.8 * half_beam) + 1e-3;
    vec2 outside = vec2(STEM_NARROWING * (on_hull.x - bow), abs(on_hull.y) - breadth);
    float out_from = length(max(outside, 0.0)) / width;
    float wash = (0.8 + 0.3 * out_from) * (1.0 - smoothstep(0.7, 1.15, out_from));
    wash *= mix(0.42, 1.05, exp(-abaft / (3.5 * half_beam))) * sqrt(pace);
    wash *= 1.0 - smoothstep(-half_beam, 3.0 * half_beam, stern - on_hull.x);
    vec2 slope = (1.0 - pace) * smoothstep(0.0, RINGING_STIRRING, stirring) * rings(gap, half_beam);
    marks = vec4(slope, foam_amount * max(collar, wash), 0.0);
}

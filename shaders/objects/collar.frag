// Adds the white water, the bow wave's slopes and the rings around a hull to the wake map. They
// come only from motion through the water.

#include "objects/eddies.glsl"
#include "objects/waterplane.glsl"

#pragma from ocean.render.objects.wake_map import RING_WAVELENGTH_M

uniform float foam_amount;
uniform float ring_turns;

in vec2 on_hull;
flat in mat4 hull_shape;
flat in vec3 state;

out vec4 marks;

const float WHITE_SPEED = 6.0;      // m/s ahead, for a bow wave that is all white.
const float WHITE_STIRRING = 0.4;  // m/s up or down, for a collar that is.
const float RING_SLOPE = 0.16;
const float RINGING_STIRRING = 0.05;  // m/s up or down, for rings that steep.
const float RING_REACH_M = 3.0;
const float WASH_REACH = 2.3;       // Half beams, which its outer edge nears.
const float SPILL_HEIGHTS = 1.1;    // How far outside its crest a bow wave falls.
const float LOBE_DEPTH = 0.15;      // Of the wash's width, for each deviation of the eddies.
const float BOIL_SLOPE = 0.22;

// The slope of the rings that run out from a hull that lies still, as the waves lap at it.
vec2 rings(Waterplane hull, float gap) {
    const vec3 WOBBLE = vec3(1.7, 2.3, 0.4);  // rad/m along and across the hull, and turns.
    float turns = gap / RING_WAVELENGTH_M - ring_turns + WOBBLE.z * sin(dot(WOBBLE.xy, on_hull));
    float shown = square(saturate(1.0 - gap / RING_REACH_M)) * saturate(2.0 - 5.0 * fwidth(turns));
    float on_keel = min(max(on_hull.x, hull.bow.half_beam), hull.span - hull.bow.half_beam);
    return RING_SLOPE * shown * phasor(turns).x * direction_of(on_hull - vec2(on_keel, 0.0));
}

vec2 bow_wave_slope(Bow bow) {
    vec2 nudge = vec2(max(0.05 * bow.height, 0.5 * length(fwidth(on_hull))), 0.0);
    vec2 abaft = bow_wave(bow, on_hull + nudge.xy) - bow_wave(bow, on_hull - nudge.xy);
    vec2 aside = bow_wave(bow, on_hull + nudge.yx) - bow_wave(bow, on_hull - nudge.yx);
    // The face that its top is thrown over is the steeper for it.
    float across = aside.x / max(2.0 * nudge.x + aside.y, 0.6 * nudge.x);
    return vec2((abaft.x - across * abaft.y) / (2.0 * nudge.x), across);
}

// The slopes and the churn of what the bow wave spills. It falls in lobes, which the hull leaves
// behind, and which open into streaks as they slide outward.
vec3 wash(Waterplane hull, float breadth) {
    Bow bow = hull.bow;
    float pace = smoothstep(0.0, WHITE_SPEED, hull.speed), abaft = on_hull.x - bow.setback;
    float spread = CREST_SPREAD * max(abaft, 0.0), reach = WASH_REACH * bow.half_beam;
    float width = SPILL_HEIGHTS * bow.height + pace * spread * reach / length(vec2(spread, reach));
    vec2 outside = vec2(2.2 * (0.35 * bow.height - abaft), abs(on_hull.y) - breadth);
    float outward = length(max(outside, 0.0)) / (width + 1e-3);
    float age = (abaft - 0.7 * outside.y) / max(hull.speed, 0.5);
    vec2 tiles = vec2(eddy_tiles(2.0 * bow.half_beam, age), sign(on_hull.y) * (1.0 + outward));
    vec4 lobes = eddies_at(tiles * vec2(3.0, 0.07)), boils = eddies_at(tiles * vec2(10.0, 0.22));
    outward *= 1.0 + LOBE_DEPTH * clamp(lobes.x + 0.45 * boils.w, -1.8, 2.5);

    float fresh = exp(-max(abaft, 0.0) / (4.0 * bow.height + 2.5 * bow.half_beam));
    float churn = 0.26 + 0.45 * fresh + (0.12 + 0.42 * sqrt(fresh)) * square(min(outward, 1.0));
    churn *= max(1.0 + 0.17 * lobes.w + 0.27 * boils.x, 0.0);
    churn *= sqrt(pace) * (1.0 - smoothstep(0.88, 1.12, outward));
    churn *= 1.0 - smoothstep(-bow.half_beam, 5.0 * bow.half_beam, on_hull.x - hull.span);
    return vec3(BOIL_SLOPE * square(min(churn, 1.0)) * boils.yz, churn);
}

// Waves that beat on a hull leave ragged foam around it.
float collar(Waterplane hull, float gap) {
    float width = collar_width(hull);
    float ragged = eddies_at(on_hull / (14.0 * width) + eddy_tiles(4.0, 0.0)).x;
    float nearness = saturate(1.0 - gap / width * max(1.35 + 0.35 * ragged, 1.0));
    float whiteness = smoothstep(0.0, WHITE_STIRRING, hull.stirring);
    return whiteness * sqrt(nearness) * (0.5 + 0.45 * nearness);
}

void main() {
    Waterplane hull = waterplane_of(hull_shape, state);
    float breadth = half_breadth(hull, on_hull.x);
    float beyond = max(-on_hull.x, on_hull.x - hull.span);
    float gap = length(max(vec2(beyond, abs(on_hull.y) - breadth), 0.0));
    float is_still = 1.0 - smoothstep(0.0, WHITE_SPEED, hull.speed);
    vec3 washed = foam_amount * wash(hull, breadth);
    vec2 slope = is_still * smoothstep(0.0, RINGING_STIRRING, hull.stirring) * rings(hull, gap);
    slope += bow_wave_slope(hull.bow) + washed.xy;
    // A hull that is under way leaves its collar behind.
    float churn = max(foam_amount * collar(hull, gap * mix(3.0, 1.0, is_still)), washed.z);
    marks = vec4(bow_axes(hull.bow) * slope, churn, 0.0);
}

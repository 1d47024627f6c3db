// One step of erosion. Lengths are in cells, and the sea is at 0.
//
// Rain gathers downhill one cell a step, shared among the lower neighbours. A stream cuts by its
// slope and the root of its flow, and drops its load where it can carry less.

#include "lattice/kernel.glsl"
#include "lib/maths.glsl"

// (height, water, sediment, the sum of the weights by which those two are shared out)
uniform sampler2D state;
uniform float cutting;
uniform float crumbling;
uniform float repose;

const float CARRYING = 14.0;  // The load that a stream can hold, for its flow times its slope.
const float SETTLING = 0.12;
const float MOST_SETTLED = 0.008;
const float WIDEST_FLOW = 600.0;

// The steepest way takes most of a stream.
float share_weight(float fall) {
    return square(square(max(fall, 0.0)));
}

vec4 value_at(ivec2 cell) {
    vec4 own = texelFetch(state, cell, 0);
    vec2 arriving = vec2(1.0, 0.0);
    float weights = 0.0;
    float steepest = 0.0;
    float slid = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3 - 1, i / 3 - 1);
        ivec2 other = clamp(cell + offset, ivec2(0), target_size - 1);
        vec4 there = other == cell + offset && i != 4 ? texelFetch(state, other, 0) : own;
        float fall = (own.x - there.x) / (i % 2 == 0 ? sqrt(2.0) : 1.0);
        arriving += there.yz * min(share_weight(-fall) / max(there.w, 1e-12), 1.0);
        weights += share_weight(fall);
        steepest = max(steepest, fall);
        // Both cells work out the same slide, so what one loses the other gains.
        slid += fall - clamp(fall, -repose, repose);
    }
    float water = min(arriving.x, WIDEST_FLOW);
    float is_land = saturate(own.x);
    float room = is_land * CARRYING * cutting * water * steepest - arriving.y;
    float cut = is_land * cutting * (sqrt(water) - 1.0) * min(steepest, 1.5);
    float worn = room > 0.0 ? min(cut, room) : max(SETTLING * room, -MOST_SETTLED);
    return vec4(own.x - worn - crumbling * slid, water, arriving.y + worn, weights);
}

// The cascades' modes, turned to a time (Tessendorf 2001).

#include "lib/complex.glsl"
#include "lib/math.glsl"

#pragma from ocean.waves.cascades import MODES

// Two layers of MODES x MODES for each cascade:
//   half the amplitude of the wave along k, and the conjugate of half that of the wave against k;
//   their choppiness, their cycles in one loop, and the gain that undoes linear filtering.
uniform sampler2DArray modes;
// A sea that changes is a blend of two knots: see ocean/waves/sea_states.py.
uniform sampler2DArray later_modes;
uniform vec2 knot_weights;
uniform uint loop_time;  // The loop is 2^32 long.

struct Mode {
    vec2 height;
    vec2 orbit;
    float gain;
};

vec2 both_ways(vec4 amplitudes, vec2 turn) {
    return multiply(amplitudes.xy, conjugate(turn)) + multiply(amplitudes.zw, turn);
}

Mode mode_at(ivec2 index, int cascade) {
    ivec3 first = ivec3(index, 2 * cascade), second = ivec3(index, 2 * cascade + 1);
    vec4 earlier = knot_weights.x * texelFetch(modes, first, 0);
    vec4 later = knot_weights.y * texelFetch(later_modes, first, 0);
    vec4 motion = texelFetch(modes, second, 0);
    vec4 heights = earlier + later;
    vec4 orbits = earlier * motion.xxyy + later * texelFetch(later_modes, second, 0).xxyy;
    // The product wraps at whole turns, so the phase is as exact in a century as now.
    uint phase = uint(motion.z) * loop_time;
    vec2 turn = phasor(float(phase) / exp2(32.0));
    return Mode(both_ways(heights, turn), both_ways(orbits, turn), motion.w);
}

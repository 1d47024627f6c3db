// Turns each mode to the frame's time (Tessendorf 2001), and derives the fields to transform.
// Each field is real, so two share a complex signal as a + ib.

#include "lib/complex.glsl"
#include "lib/maths.glsl"
#include "waves/waves.glsl"

#pragma switch(SLOPES)  // Or else displacements.

layout(local_size_x = 8, local_size_y = 8) in;

// Two layers of 128 x 128 for each cascade:
//   half the amplitude of the wave along k, and the conjugate of half that of the wave against k;
//   their choppiness, their cycles in one loop, and the gain that undoes linear filtering.
uniform sampler2DArray modes;
uniform uint loop_time;  // The loop is 2^32 long.
uniform writeonly image2DArray target;

const int MODES = 128;

vec2 wavevector(Cascade cascade, ivec2 index) {
    ivec2 cycles = (index + MODES / 2) % MODES - MODES / 2;
    return TAU * vec2(cycles) * mat2(cascade.from_world);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec4 amplitudes = texelFetch(modes, ivec3(texel.xy, 2 * texel.z), 0);
    vec4 motion = texelFetch(modes, ivec3(texel.xy, 2 * texel.z + 1), 0);

    // The product wraps at whole turns, so the phase is as exact in a century as now.
    uint phase = uint(motion.z) * loop_time;
    vec2 turn = phasor(float(phase) / exp2(32.0));
    // Displacements are read through a cubic B-spline, which is linear filtering twice over.
    float gain = SLOPES != 0 ? motion.w : square(motion.w);
    vec2 along = gain * multiply(amplitudes.xy, conjugate(turn));
    vec2 against = gain * multiply(amplitudes.zw, turn);
    vec2 height = along + against;
    vec2 orbit = along * motion.x + against * motion.y;

    vec2 k = wavevector(cascades[texel.z], texel.xy);
    if (SLOPES != 0) {
        vec2 slope_x = times_i(height) * k.x;
        vec2 slope_z = times_i(height) * k.y;
        vec2 divergence = -length(k) * orbit;
        imageStore(target, texel, vec4(slope_x + times_i(slope_z), divergence));
    } else {
        vec2 sideways_x = times_i(orbit) * direction_of(k).x;
        vec2 sideways_z = times_i(orbit) * direction_of(k).y;
        imageStore(target, texel, vec4(sideways_x + times_i(height), sideways_z));
    }
}

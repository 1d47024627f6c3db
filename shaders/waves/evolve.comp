// Derives the fields to transform from the modes at the frame's time.
// Each field is real, so two share a complex signal as a + ib.

#include "waves/modes.glsl"
#include "waves/waves.glsl"

#pragma switch(SLOPES)  // Or else displacements.

vec2 wavevector(Cascade cascade, ivec2 index) {
    ivec2 cycles = (index + MODES / 2) % MODES - MODES / 2;
    return TAU * vec2(cycles) * mat2(cascade.placement[0]);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    Mode mode = mode_at(texel.xy, texel.z);
    vec2 k = wavevector(cascade_at(texel.z), texel.xy);
    if (SLOPES != 0) {
        vec2 slope_x = times_i(mode.height) * k.x;
        vec2 slope_z = times_i(mode.height) * k.y;
        vec2 divergence = -length(k) * mode.orbit;
        imageStore(target, texel, mode.gain * vec4(slope_x + times_i(slope_z), divergence));
    } else {
        vec2 sideways_x = times_i(mode.orbit) * direction_of(k).x;
        vec2 sideways_z = times_i(mode.orbit) * direction_of(k).y;
        // Displacements are read through a cubic B-spline, which is linear filtering twice over.
        float gain = square(mode.gain);
        imageStore(target, texel, gain * vec4(sideways_x + times_i(mode.height), sideways_z));
    }
}

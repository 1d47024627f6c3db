// The drawn surface close around the camera: `waterline` in under/port.glsl. Asking each triangle
// which side it shows would speckle the picture, since slivers at far crests flip over.

#include "lattice/kernel.glsl"
#include "under/port.glsl"
#include "waves/displacement.glsl"

uniform float centre_cell;

const int INVERSION_STEPS = 12;
// Less than a whole step, which would overshoot for ever in the trough of the steepest wave.
const float STRIDE = 0.7;

vec4 value_at(ivec2 cell) {
    vec2 place = 2.0 * PORT_M * ((vec2(cell) + 0.5) / vec2(target_size) - 0.5);
    vec2 rest = place;
    vec3 motion;
    for (int i = 0; i < INVERSION_STEPS; i++) {
        motion = wave_displacement(rest, centre_cell);
        rest = mix(rest, place - motion.xz, STRIDE);
    }
    return vec4(motion.y - camera_height);
}

// Finds how far the camera is under the drawn surface. Asking each triangle which side it shows
// would speckle the picture, since slivers at far crests flip over.

#include "lib/view.glsl"
#include "waves/displacement.glsl"

layout(local_size_x = 1) in;

uniform float centre_cell;

layout(std430) writeonly buffer Sounded {
    float submersion;
};

const int INVERSION_STEPS = 12;
// Less than a whole step, which would overshoot for ever in the trough of the steepest wave.
const float STRIDE = 0.7;

void main() {
    vec2 rest = vec2(0.0);
    vec3 motion;
    for (int i = 0; i < INVERSION_STEPS; i++) {
        motion = wave_displacement(rest, centre_cell);
        rest = mix(rest, -motion.xz, STRIDE);
    }
    submersion = motion.y - camera_height;
}

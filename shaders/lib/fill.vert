// Runs a fragment shader on every pixel of the target.
#include "lib/fill.glsl"

void main() {
    gl_Position = fill_corner();
}

// Runs a fragment shader on every pixel of the target.
#include "gpu/fullscreen.glsl"

void main() {
    gl_Position = fullscreen_corner();
}

// As gpu/fullscreen.vert, and passes the fragment shader's uniforms on.
// See ocean/gpu/software/uniform_varyings.py, which defines SENT and RELAYED.
#include "gpu/fullscreen.glsl"

uniform uvec4 sent[max(SENT, 1)];

flat out uvec4 relayed[max(RELAYED, 1)];

void main() {
    gl_Position = fullscreen_corner();
    // Always 1, but it keeps the linker from turning a plain copy back into a uniform.
    uint one = uint(gl_VertexID < 3);
    for (int i = 0; i < RELAYED; i++) {
        relayed[i] = one * sent[i];
    }
}

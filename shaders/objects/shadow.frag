// Marks where a model blocks the sun.

#include "objects/cut_out.glsl"

in vec3 position;
in vec4 uv;
in vec4 colour;

out vec4 marks;

const float SUNK_M = 0.3;  // What is deeper than this shades no surface.

void main() {
    marks = vec4(0.0, 0.0, 0.0, step(-SUNK_M, position.y));
    discard_if_cut_out(base_at(colour, uv).a);
}

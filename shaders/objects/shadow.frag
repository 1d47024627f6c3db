// Marks where a model blocks the sun.

#include "objects/coating.glsl"

in vec2 uv;
in vec4 colour;

out vec4 marks;

void main() {
    marks = vec4(0.0, 0.0, 0.0, 1.0);
#if HAS_MAPS
    if (colour.a * read_map(colour_map, uv).a < alpha_cutoff) {
        discard;
    }
#endif
}

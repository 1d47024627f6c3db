// Records the water that a sample sees.

#include "surface/hit.glsl"

in vec2 rest;

out vec4 hit;

void main() {
    float depth = 1.0 / gl_FragCoord.w;
    // Measured on the triangle, since a wave that faces the camera is far less foreshortened
    // than the level sea around it.
    float stretch = max(length(dFdx(rest)), length(dFdy(rest)));
    hit = pack_hit(Hit(rest, depth, stretch));
}

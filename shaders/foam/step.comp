// Each record fades, unless a crest is now squeezing harder.

#include "lattice/kernel.glsl"

uniform sampler2D state;
uniform sampler2DArray squeezes;
uniform float keep;

vec4 value_at(ivec2 cell) {
    vec2 records = texelFetch(state, cell, 0).xy;
    return vec4(max(keep * records, texelFetch(squeezes, ivec3(cell, 0), 0).xy), records);
}

// Each record fades, unless a crest is now squeezing harder.

#include "lattice/kernel.glsl"

uniform sampler2D state;
uniform sampler2DArray squeezes;
uniform float keep;
uniform vec2 lowest_records;
uniform vec2 highest_records;

vec4 value_at(ivec2 cell) {
    vec2 records = texelFetch(state, cell, 0).xy;
    vec2 faded = keep * records;
    faded *= step(lowest_records, faded);
    vec2 squeeze = min(texelFetch(squeezes, ivec3(cell, 0), 0).xy, highest_records);
    return vec4(max(faded, squeeze), records);
}

// Both records between two steps, and then their squares, so that mipmaps keep their variance.

#include "lattice/kernel.glsl"

uniform sampler2D state;
uniform float step_fraction;

vec4 value_at(ivec2 cell) {
    vec4 steps = texelFetch(state, cell, 0);
    vec2 records = mix(steps.zw, steps.xy, step_fraction);
    return vec4(records, records * records);
}

// A patch between two steps, as the grid and the shading read it: see ripples/patches.glsl.

#include "lattice/kernel.glsl"
#include "ripples/basin.glsl"

uniform sampler2D state;
uniform float step_fraction;
uniform float cell_size;  // m
uniform float reach;      // m. Water that resonates higher than this would have broken.

const float STEEPEST = 4.0;

vec4 value_at(ivec2 texel) {
    ivec2 cell = texel + margin;
    vec4 own = fetch(state, cell);
    mat4 around = neighbours(state, cell);
    float height = mix(own.y, own.x, step_fraction);
    vec4 heights = mix(channel(around, 1), channel(around, 0), step_fraction);

    vec4 open = vec4(notEqual(fetch(basin_faces, cell), vec4(0.0)));
    if (open == vec4(0.0)) {
        // A solid takes the height of the water beside it, so that the water meets it level.
        vec4 wet = vec4(notEqual(heights, vec4(0.0)));
        height = dot(heights, wet) / max(dot(wet, wet), 1.0);
    }
    vec4 rises = open * (heights - height);
    vec2 slope = (rises.xy - rises.zw) / (2.0 * cell_size);
    slope *= STEEPEST / max(length(slope), STEEPEST);
    return vec4(clamp(height, -reach, reach), slope, dot(slope, slope));
}

// Glitter is not a smooth sheen: a few facets flash, and the rest stay dark. So each cell of the
// sea draws how many of its facets mirror the sun, from as many as it holds (after Deliot and
// Belcour 2023). Where they are many the glitter is smooth. Its mean is always unchanged.

#include "lib/math.glsl"
#include "lib/random.glsl"
#include "surface/slopes.glsl"

#pragma from ocean.render.water.sparkle import GLINT_LOOP_SECONDS, GLINT_PERIOD_M

uniform vec2 glint_origin;  // The camera's place, modulo GLINT_PERIOD_M.
uniform float glint_time;   // How far through their loop the glints are, from 0 to 1.
uniform mediump float glint_share;  // Of the glitter, which is drawn as glints.

const float GLINTS_A_SQUARE_METRE = 6.0;  // For a unit density of the slopes that mirror the sun.
const float LOG2_CELL_PIXELS = 0.7;
const float LOG2_WIDEST_CELL = 7.0;
const float RAREST = 0.05;  // A rarer glint would be a firefly.
const float GLINT_RADIUS = 0.42;  // cells

// A factor with a mean of 1. In one cell of each `1 / chance`, a round glint swells and fades.
float cell_glint(vec2 place, float log2_cell, float chance) {
    float cells_per_metre = exp2(-log2_cell);
    vec2 in_cells = place * cells_per_metre;
    int wrap = int(GLINT_PERIOD_M * cells_per_metre + 0.5) - 1;
    vec3 random = random3(uvec3(ivec2(floor(in_cells)) & wrap, log2_cell + 32.0));
    float turns = random.z + floor(GLINT_LOOP_SECONDS * (0.2 + 0.4 * random.x)) * glint_time;
    float flash = 2.0 * saturate(1.0 - abs(2.0 * fract(turns) - 1.0) / chance) / chance;
    vec2 offset = fract(in_cells) - mix(vec2(GLINT_RADIUS), vec2(1.0 - GLINT_RADIUS), random.xy);
    float area = PI * square(GLINT_RADIUS);
    return flash * 2.0 * saturate(1.0 - dot(offset, offset) / square(GLINT_RADIUS)) / area;
}

// A factor on the glitter. `log2_pixel` is of the size in metres of what a pixel covers.
float glints_at(vec2 rest, float log2_pixel, float density) {
    float level = clamp(log2_pixel + LOG2_CELL_PIXELS, -12.0, LOG2_WIDEST_CELL);
    float expected = GLINTS_A_SQUARE_METRE * density * exp2(2.0 * level);
    float chance = clamp(expected, RAREST, 1.0);
    vec2 place = rest + glint_origin;
#if QUALITY >= QUALITY_LEVEL_HIGH
    // Two sizes of cell share the facets, so that a glint fades as the camera nears.
    float finer = cell_glint(place, floor(level), chance);
    float coarser = cell_glint(place, floor(level) + 1.0, chance);
    float drawn = mix(finer, coarser, fract(level));
#else
    float drawn = cell_glint(place, round(level), chance);
#endif
    return mix(1.0, drawn, glint_share * inversesqrt(1.0 + 0.6 * expected));
}

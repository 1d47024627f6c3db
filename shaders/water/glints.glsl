// Sun glitter is not a smooth sheen: a few tiny facets flash, and the rest stay dark. So each
// pixel-sized cell of the sea draws one slope from its roughness, and keeps only part of that
// roughness. The slopes' overall distribution, and with it the mean brightness, is unchanged.

#include "lib/random.glsl"
#include "sea/slopes.glsl"

#pragma from ocean.render.water.glints import GLINT_LOOP_SECONDS, GLINT_PERIOD_M

uniform vec2 glint_origin;  // The camera's place, modulo GLINT_PERIOD_M.
uniform float glint_time;   // How far through their loop the glints are, from 0 to 1.
uniform float glint_share;  // Of the roughness, which is drawn as one facet.

// Large cells hold so many glints that they merge.
const float LOG2_MERGING_CELL = -0.5;
const float LOG2_MERGED_CELL = 8.0;

// A pair of standard normal numbers that circles about once a second (after Box and Muller).
vec2 cell_noise(vec2 rest, float log2_cell) {
    float cells_per_metre = exp2(-log2_cell);
    ivec2 cell = ivec2(floor((rest + glint_origin) * cells_per_metre));
    int wrap = int(GLINT_PERIOD_M * cells_per_metre + 0.5) - 1;
    vec3 random = random3(uvec3(cell & wrap, log2_cell + 32.0));
    float turns_per_loop = floor(GLINT_LOOP_SECONDS * (0.5 + random.z));
    // Near 1, OpenGL lets a logarithm be out by 2^-21, which can give it the wrong sign.
    float radius = sqrt(max(-2.0 * log(random.x), 0.0));
    return radius * phasor(random.y + turns_per_loop * glint_time);
}

// `log2_pixel` is of the size in metres of what a pixel covers.
Slopes with_glints(Slopes slopes, vec2 rest, float log2_pixel) {
    log2_pixel = clamp(log2_pixel, -12.0, LOG2_MERGED_CELL);
    float share = glint_share * (1.0 - smoothstep(LOG2_MERGING_CELL, LOG2_MERGED_CELL, log2_pixel));
    vec2 noise = cell_noise(rest, floor(log2_pixel));

    // The Cholesky factor of the drawn covariance gives the noise its shape.
    vec3 drawn = share * slopes.covariance;
    float along_x = sqrt(max(drawn.x, 0.0) + 1e-12);
    float shear = drawn.z / along_x;
    float along_z = sqrt(max(drawn.y - square(shear), 0.0));
    slopes.mean += vec2(along_x * noise.x, shear * noise.x + along_z * noise.y);
    slopes.covariance -= drawn;
    return slopes;
}

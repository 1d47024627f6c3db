// Seeded patterns with cells 1 wide. Each `stream` is a different pattern.

#include "lib/math.glsl"
#include "lib/random.glsl"

#pragma from ocean.world.island_shape import STRIPES_A_CELL

uniform uint seed;

vec3 cell_random(vec2 cell, uint stream) {
    return random3(uvec3(ivec2(cell), seed + 0x9E3779B9u * stream));
}

float corner_ramp(vec2 place, vec2 corner, uint stream) {
    return dot(2.0 * cell_random(corner, stream).xy - 1.0, place - corner);
}

// Perlin's noise, from about -0.6 to 0.6. Each stream is shifted, so that no zeros line up.
float gradient_noise(vec2 place, uint stream) {
    place += random3(uvec3(seed, stream, 1u)).xy;
    vec2 cell = floor(place);
    vec2 f = place - cell;
    vec2 blend = f * f * f * (10.0 + f * (6.0 * f - 15.0));
    vec4 ramps;
    for (int i = 0; i < 4; i++) {
        ramps[i] = corner_ramp(place, cell + vec2(i / 2, i % 2), stream);
    }
    vec2 rows = mix(ramps.xy, ramps.zw, blend.x);
    return mix(rows.x, rows.y, blend.y);
}

// (cos, sin) of a phase that grows along `across`, but starts afresh in each cell, so that the
// stripes fork and end. It is phasor noise (Tricard et al. 2019).
vec2 stripes(vec2 place, vec2 across, uint stream) {
    const float REACH = 1.25;  // No cell outside the nearest nine has its point closer than this.
    vec2 sum = vec2(0.0);
    float total = 1e-6;
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(place) + vec2(i % 3 - 1, i / 3 - 1);
        vec2 offset = place - cell - 0.25 - 0.5 * cell_random(cell, stream).xy;
        float weight = square(square(max(1.0 - dot(offset, offset) / square(REACH), 0.0)));
        sum += weight * phasor(STRIPES_A_CELL * dot(offset, across));
        total += weight;
    }
    // Where the cells disagree the stripes weaken, instead of turning sharply.
    return sum / max(length(sum), 0.55 * total);
}

// An island's shape, before it is scaled: (height, ridge). Distances are in radii. Height is 0 at
// the coast and about 1 at the summit. Ridge runs from -1 in a gully to 1 on a spur.

#include "land/patterns.glsl"
#include "lattice/kernel.glsl"

layout(std430) buffer Summit {
    uint highest;  // A float's bits, which are in the same order as positive floats.
};

const float TILE_RADII = 4.0;
const int GULLY_OCTAVES = 6;
const float WIDEST_GULLY = 0.42;
const float GULLY_DEPTH = 0.085;  // Of the widest, on a slope of 1.
const float GULLY_FALL_OFF = 0.5;

// 1 in the middle and 0 at the coast, which has headlands and bays.
float inland(vec2 place) {
    vec3 lot = random3(uvec3(seed, 0u, 0u));
    vec2 axis = phasor(lot.x);
    float stretch = 1.05 + 0.2 * lot.y;
    vec2 turned = vec2(dot(place, axis) / stretch, dot(place, vec2(-axis.y, axis.x)) * stretch);
    float ragged = 0.42 * gradient_noise(place * 1.25, 1u) + 0.17 * gradient_noise(place * 2.9, 2u);
    return 1.0 - length(vec3(turned, 0.12)) + ragged;
}

// The mountains with no gullies: a few peaks along winding ridges.
float massif(vec2 place) {
    float within = inland(place);
    vec2 winding = 0.25 * vec2(gradient_noise(place * 1.7, 3u), gradient_noise(place * 1.7, 4u));
    float crease = gradient_noise((place + winding) * 1.35, 5u);
    float ridges = square(1.0 - min(1.5 * sqrt(square(crease) + 0.002), 1.0));
    float peaks = 1.0 + 0.7 * gradient_noise(place * 2.6, 6u);
    float rise = smoothstep(-0.12, 0.8, within);
    return 0.22 * within + rise * peaks * (0.3 + 0.62 * ridges) - 0.02;
}

// Cuts gullies that run downhill. Each octave follows the slopes that the last one left, so they
// branch, and is spared where the last one made a sharp crest or crease.
vec2 with_gullies(vec2 place, float height, vec2 slope) {
    float width = WIDEST_GULLY;
    float depth = GULLY_DEPTH * smoothstep(-0.12, 0.3, height);
    float steepness = min(length(slope), 1.3);
    float on_a_slope = smoothstep(0.0, 0.7, steepness);
    float ridge = clamp(3.0 * height - 1.0, -1.0, 1.0);  // Level ground is a crest if it is high.
    float ridges = 0.0;
    for (int octave = 0; octave < GULLY_OCTAVES; octave++) {
        vec2 across = direction_of(vec2(-slope.y, slope.x));
        vec2 stripe = stripes(place / width, across, 10u + uint(octave));
        ridge = mix(ridge, stripe.x, on_a_slope);
        height += depth * (ridge - 0.3);
        slope -= across * clamp(3.0 * stripe.y, -1.0, 1.0) * depth * TAU * STRIPES_A_CELL / width;
        on_a_slope = sqrt(on_a_slope) * smoothstep(-0.1, 0.5, abs(stripe.y));
        ridges += ridge * exp2(-0.4 * float(octave)) / 3.3;
        width /= 2.07;
        depth *= GULLY_FALL_OFF;
    }
    return vec2(height, ridges);
}

vec4 value_at(ivec2 cell) {
    const float NUDGE = 0.004;
    vec2 place = TILE_RADII * ((vec2(cell) + 0.5) / vec2(target_size) - 0.5);
    float height = massif(place);
    vec2 beside = vec2(massif(place + vec2(NUDGE, 0.0)), massif(place + vec2(0.0, NUDGE)));
    vec2 shape = with_gullies(place, height, (beside - height) / NUDGE);

    // Some shores lie in beaches, and others drop as cliffs.
    float beach = 0.05 * smoothstep(-0.25, 0.25, gradient_noise(place * 2.2, 7u)) + 1e-4;
    shape.x -= 0.8 * beach * tanh(clamp(shape.x / beach, -9.0, 9.0));
    if (shape.x > 0.0) {
        atomicMax(highest, floatBitsToUint(shape.x));
    }
    return vec4(shape, 0.0, 0.0);
}

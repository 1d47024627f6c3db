// How much of a sample foam covers. All that decides it is Gaussian within the sample, so it is
// the cover that is filtered, and not what causes it (Dupuy and Bruneton 2012).

#include "foam/records.glsl"
#include "lib/noise.glsl"
#include "water/sample.glsl"

#pragma switch(HAS_SURF)
#pragma switch(HAS_BUBBLES)
#pragma switch(HAS_COLLARS)
#pragma switch(BUOYS)

// Lace and streaks, each standard normal, and then their squares.
uniform sampler2D lace_tile;
uniform Placement lace_placement;
uniform vec2 lace_mix;  // A unit vector.
uniform float log2_lace_texel;
uniform float surf_phase;  // From 0 to 1.
uniform vec2 buoy_places[max(BUOYS, 1)];

const float LACE = 0.48;  // These two are also in ocean/waves/whitecaps.py.
const float SOFTNESS = 0.17;
const float BUBBLE_REPEATS = 5.0;
const float BUBBLE_SHARE = 0.45;
const float SURF_LINES = 2.3;  // Between the breakers and the beach.

struct Foam {
    float cover;
    float aeration;  // From 0 to 1: the bubbles in the water around it.
    float thickness; // From 0 to 1: how white it is. Old foam is one layer of bubbles.
    float grain;     // Standard normal.
};

// The standard normal distribution function, within 0.001 and with the right tail (Page 1977).
float normal_cdf(float deviations) {
    float z = clamp(deviations, -6.0, 6.0);
    return 1.0 / (1.0 + exp(-z * (1.5976 + 0.070566 * z * z)));
}

// On the scale of the records. Waves break where they are nearly as high as the water is deep, and
// run in as lines with sharp fronts.
float surf_at(WaterSample water) {
    float breaking_depth = 1.5 * wave_height + 1e-3;
    float offshore = max(water.depth, 0.0) / breaking_depth;
    float crest = clamp(water.position.y / breaking_depth * 1.5, -1.0, 1.0);
    vec4 sets = laid_noise(patch_placement, water.rest, 0.8 + exp2(water.log2_pixel));
    float turns = SURF_LINES * sqrt(offshore) + surf_phase + 0.6 * crest + 0.07 * sets.x;
    float behind_front = fract(turns);
    float line = min(8.0 * behind_front, 1.0) * square(1.0 - behind_front);
    float swash = 1.0 - saturate((water.depth + water.position.y) / (0.08 * breaking_depth));
    float strength = (1.7 + 0.45 * sets.w) * line + crest + 1.2 * swash + 0.15 * sets.x;
    // Any wave, such as a quake's, breaks once it stands half as high as the water is deep.
    float towering = (water.position.y - wave_height) / (0.45 * max(water.depth, 0.0) + 0.3);
    float surf = min(1.5 * wave_height, 1.0) * strength - 0.95 - square(offshore);
    float collapsing = min(2.2 * towering - 1.9, 0.55) - 4.0 * saturate(0.3 - towering);
    return max(surf, collapsing + 0.32 * sets.w + 0.2 * sets.y);
}

// On the same scale: a ring around each buoy, which the waves keep topping up.
float collars_at(WaterSample water) {
    const float HULL_RADIUS = 1.25;
    vec2 downwind = direction_of(lace_placement[0].xz);
    float nearest = 1e9;
    for (int i = 0; i < BUOYS; i++) {
        vec2 offset = water.rest - buoy_places[i];
        nearest = min(nearest, length(offset) - 0.45 * max(dot(offset, downwind) - 0.6, 0.0));
    }
    float stirred = min(0.25 + wave_height, 1.0) * (1.0 - 0.8 * water.slopes.divergence);
    return 1.0 * stirred - 1.3 * max(nearest - HULL_RADIUS, 0.0) - 0.2 - exp2(water.log2_pixel);
}

// Its mean over a sample, and its variance within it.
vec2 lace_at(vec2 rest, float log2_pixel) {
    vec2 coordinates = tile_coordinates(lace_placement, rest);
    float level = log2_pixel - log2_lace_texel - 0.5;
    vec4 texel = textureLod(lace_tile, coordinates, level);
    vec2 variances = max(texel.zw - texel.xy * texel.xy, 0.0);
    vec2 lace = vec2(dot(texel.xy, lace_mix), dot(variances, lace_mix * lace_mix));
#if HAS_BUBBLES
    level += log2(BUBBLE_REPEATS);
    vec2 fine = textureLod(lace_tile, BUBBLE_REPEATS * coordinates, level).xz;
    fine.y = max(fine.y - fine.x * fine.x, 0.0);
#else
    vec2 fine = vec2(0.0, 1.0);
#endif
    float kept = 1.0 - square(BUBBLE_SHARE);
    return vec2(sqrt(kept), kept) * lace + vec2(BUBBLE_SHARE, square(BUBBLE_SHARE)) * fine;
}

Foam foam_at(WaterSample water) {
#if HAS_WHITECAPS || HAS_SURF || HAS_COLLARS
    // Between the footprint's width and its length, as one read has to stand for both.
    float log2_width = water.log2_pixel + 0.5;
    vec2 excess = breaking_at(water.rest, log2_width);
#if HAS_SURF
    excess.x = max(excess.x, surf_at(water));
#endif
#if HAS_COLLARS
    excess.x = max(excess.x, collars_at(water));
#endif
    vec2 lace = lace_at(water.rest, water.log2_pixel);
    float blur = inversesqrt(excess.y + square(LACE) * lace.y + square(SOFTNESS));
    float surplus = excess.x + LACE * lace.x;
    // Whatever part of a wide sample is foam at all is as thick as foam usually is.
    float depth = max(surplus, 0.0) + min(excess.y + 0.2 * lace.y, 0.45);
    float thickness = 1.0 - 0.68 / (1.0 + depth * (1.0 + 0.7 * depth));
    float aeration = square(saturate(0.8 + 0.7 * excess.x));
    return Foam(normal_cdf(surplus * blur), aeration, thickness, lace.x);
#else
    return Foam(0.0, 0.0, 0.0, 0.0);
#endif
}

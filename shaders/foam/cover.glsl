// How much of a sample foam covers. All that decides it is Gaussian within the sample, so it is
// the cover that is filtered, and not what causes it (Dupuy and Bruneton 2012).

#include "foam/records.glsl"
#include "water/sample.glsl"

#pragma switch(HAS_SURF)

// Lace and streaks, each standard normal, and then their squares.
uniform sampler2D lace_tile;
uniform Placement lace_placement;
uniform vec2 lace_mix;  // A unit vector.
uniform float log2_lace_texel;
uniform float surf_phase;  // From 0 to 1.

const float LACE = 0.34;  // These two are also in ocean/waves/whitecaps.py.
const float SOFTNESS = 0.2;
const float SURF_LINES = 2.3;  // Between the breakers and the beach.

struct Foam {
    float cover;
    float aeration;  // From 0 to 1: the bubbles in the water around it.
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
    float breaking_depth = 1.5 * wave_height;
    float offshore = max(water.depth, 0.0) / breaking_depth;
    float crest = water.position.y / wave_height;
    float behind_front = fract(SURF_LINES * sqrt(offshore) + surf_phase + 0.6 * crest);
    float line = min(8.0 * behind_front, 1.0) * square(1.0 - behind_front);
    float swash = 1.0 - saturate((water.depth + water.position.y) / (0.12 * wave_height));
    return min(wave_height, 1.0) * (1.5 * line + crest + swash) - 0.55 - 1.1 * square(offshore);
}

Foam foam_at(WaterSample water) {
#if HAS_WHITECAPS || HAS_SURF
    // Between the footprint's width and its length, as one read has to stand for both.
    float log2_width = water.log2_pixel + 0.5;
    vec2 excess = breaking_at(water.rest, log2_width);
#if HAS_SURF
    excess.x = max(excess.x, surf_at(water));
#endif
    vec2 coordinates = tile_coordinates(lace_placement, water.rest);
    vec4 lace = textureLod(lace_tile, coordinates, water.log2_pixel - log2_lace_texel);
    float grain = dot(lace.xy, lace_mix);
    float lost = dot(max(lace.zw - lace.xy * lace.xy, 0.0), lace_mix * lace_mix);
    float blur = inversesqrt(excess.y + square(LACE) * lost + square(SOFTNESS));
    float cover = normal_cdf((excess.x + LACE * grain) * blur);
    return Foam(cover, square(saturate(0.8 + 0.75 * excess.x)), grain);
#else
    return Foam(0.0, 0.0, 0.0);
#endif
}

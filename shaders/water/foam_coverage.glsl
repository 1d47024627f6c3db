// How much of a sample foam covers. All that decides it is Gaussian within the sample, so it is
// the cover that is filtered, and not what causes it (Dupuy and Bruneton 2012).

#include "sea/foam_history.glsl"
#include "water/sample.glsl"
#include "water/surf.glsl"

#pragma from ocean.waves.whitecaps import EDGE_SOFTNESS, FOAM_DETAIL
#pragma switch(HAS_BUBBLES)

// Two patterns, a net of bubbles and wind streaks, each standard normal; and then their squares.
uniform sampler2D foam_detail;
uniform TileTransform foam_detail_transform;
uniform vec2 foam_detail_mix;  // A unit vector.
uniform float log2_foam_detail_texel;

const float BUBBLE_REPEATS = 5.0;
const float BUBBLE_SHARE = 0.45;
const float USUAL_FOAM_DEPTH = 0.45;   // As a surplus over the threshold.
const float THIN_FOAM_CLARITY = 0.68;  // How far short of white the thinnest foam is.
const float EDGE_AERATION = 0.8;       // The root of the aeration where foam begins.
const float AERATION_GROWTH = 0.7;

struct Foam {
    float cover;
    float aeration;  // From 0 to 1: the bubbles in the water around it.
    float thickness; // From 0 to 1: how white it is. Old foam is one layer of bubbles.
    float grain;     // Standard normal.
};

// The foam detail's mean over a sample, and its variance within the sample.
vec2 foam_detail_at(vec2 rest, float log2_pixel) {
    vec2 coordinates = tile_coordinates(foam_detail_transform, rest);
    float level = log2_pixel - log2_foam_detail_texel - 0.5;
    vec4 texel = textureLod(foam_detail, coordinates, level);
    vec2 variances = max(texel.zw - texel.xy * texel.xy, 0.0);
    float variance = dot(variances, foam_detail_mix * foam_detail_mix);
    vec2 coarse = vec2(dot(texel.xy, foam_detail_mix), variance);
#if HAS_BUBBLES
    level += log2(BUBBLE_REPEATS);
    vec2 fine = textureLod(foam_detail, BUBBLE_REPEATS * coordinates, level).xz;
    fine.y = max(fine.y - fine.x * fine.x, 0.0);
#else
    vec2 fine = vec2(0.0, 1.0);
#endif
    float kept = 1.0 - square(BUBBLE_SHARE);
    return vec2(sqrt(kept), kept) * coarse + vec2(BUBBLE_SHARE, square(BUBBLE_SHARE)) * fine;
}

// On the scale of `breaking_at`. A churn of a half is half foam, and any less is mostly bubbles.
float churned_excess(float churn) {
    return 2.2 * min(churn, 1.2) - 1.1 - 0.02 / (churn + 1e-3);
}

Foam foam_at(WaterSample water) {
#if HAS_WHITECAPS || HAS_SURF || HAS_WAKE_MAP
    // Between the footprint's width and its length, as one read has to stand for both.
    float log2_width = water.log2_pixel + 0.5;
    vec2 excess = breaking_at(water.rest, log2_width);
#if HAS_SURF
    excess.x = max(excess.x, surf_at(water));
#endif
#if HAS_WAKE_MAP
    excess.x = max(excess.x, churned_excess(water.churn));
#endif
    vec2 detail = foam_detail_at(water.rest, water.log2_pixel);
    float variance = excess.y + square(FOAM_DETAIL) * detail.y + square(EDGE_SOFTNESS);
    float sharpness = inversesqrt(variance);
    float surplus = excess.x + FOAM_DETAIL * detail.x;
    // Whatever part of a wide sample is foam at all is as thick as foam usually is.
    float depth = max(surplus, 0.0) + min(excess.y + 0.2 * detail.y, USUAL_FOAM_DEPTH);
    float thickness = 1.0 - THIN_FOAM_CLARITY / (1.0 + depth * (1.0 + 0.7 * depth));
    float aeration = square(saturate(EDGE_AERATION + AERATION_GROWTH * excess.x));
    return Foam(normal_cdf(surplus * sharpness), aeration, thickness, detail.x);
#else
    return Foam(0.0, 0.0, 0.0, 0.0);
#endif
}

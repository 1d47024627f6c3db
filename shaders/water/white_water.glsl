// All the white water on the surface. Whitecaps, surf and hulls each say how hard they stir it, and
// one pattern turns that into foam. All that decides it is Gaussian within the sample, so it is the
// cover that is filtered, and not what causes it (Dupuy and Bruneton 2012).

#include "water/foam_detail.glsl"
#include "water/sample.glsl"
#include "water/surf.glsl"

#pragma from ocean.environment.whitecaps import FOAM_DETAIL

const float USUAL_FOAM_DEPTH = 0.45;   // As a surplus over the threshold.
const float EDGE_AERATION = 0.8;       // The root of the aeration where a whitecap begins.
const float AERATION_GROWTH = 1.0;
const float PLUME_DECAY = 0.5;         // By how much a trail is less aerated than its front was.
const float FRONT_BULK = 2.6;          // How much deeper the foam of a breaking front is.
const float OLD_FOAM_OPACITY = 0.46;
const float VEIL_REACH = 0.95;         // How far short of foam it begins.
const float CHOP_BREAKS_AT = 0.1;      // A pinch.
const float CHOP_BREAKING = 12.0;
const float TRAIL_DRAG_M = 0.25;       // For each deviation of compression that a crest has spent.
const float LUMP_BLUR_M = 0.04;
const float WAKE_PLUME = 1.6;

struct Foam {
    float cover;
    float opacity;  // Old foam is one layer of bubbles.
    float plume;    // The bubbles in the water under it: about 1 under a whitecap.
    float grain;    // Standard normal.
    vec3 lumps;     // A height and its slopes, as far as it stands up as a breaking front does.
    Surf surf;
};

// In a storm the chop breaks too, wherever it is pinched hard.
Breaking breaking_of(WaterSample water) {
    // Between the footprint's width and its length, as one read has to stand for both.
    Breaking breaking = breaking_at(water.rest, water.log2_pixel + 0.15);
#if HAS_STREAKS
    float pinch = max(water.slopes.pinch - CHOP_BREAKS_AT, 0.0);
    breaking.excess += CHOP_BREAKING * gale_aeration * pinch;
#endif
    return breaking;
}

// A crest drags the foam that it leaves down the wind, the farther the harder it broke.
Stirring by_whitecaps(Breaking breaking) {
    float aerated = max(breaking.excess, breaking.trail - PLUME_DECAY);
    float lingering = gale_aeration * saturate(0.75 + 0.45 * breaking.trail);
    return Stirring(
        breaking.excess,
        breaking.freshness * saturate(3.0 * breaking.excess + 1.0),
        max(square(saturate(EDGE_AERATION + AERATION_GROWTH * aerated)), lingering),
        TRAIL_DRAG_M * breaking.trail * foam_heading
    );
}

Stirring by_hulls(float churn) {
    float plume = WAKE_PLUME * square(saturate(1.9 * churn));
    return Stirring(churned_excess(churn), saturate(2.5 * churn - 1.4), plume, vec2(0.0));
}

// A breaking front is a heap of billows. A gale's fronts are larger, and so are their billows, and
// a roller's too.
vec4 lumps_at(WaterSample water) {
#if (HAS_WHITECAPS || HAS_WAKE_MAP) && HAS_BUBBLES || HAS_SURF
    float repeats = HAS_STREAKS != 0 || HAS_SURF != 0 ? 0.7 : 1.0;
    float tiles = (exp2(water.log2_pixel) + LUMP_BLUR_M) * length(fine_noise_transform[0].xy);
    float level = log2(repeats * tiles * float(NOISE_TEXELS));
    vec2 place = repeats * tile_coordinates(fine_noise_transform, water.rest);
    return textureLod(noise_tile, vec3(place, NOISE_LAYER_BILLOWS), level);
#else
    return vec4(0.0);
#endif
}

Foam foam_at(WaterSample water) {
    vec4 lumps = lumps_at(water);
    Surf surf = surf_at(water, lumps);
#if HAS_WHITECAPS || HAS_SURF || HAS_WAKE_MAP
    Breaking breaking = breaking_of(water);
    Stirring stirred = together(by_whitecaps(breaking), surf.stirring);
#if HAS_WAKE_MAP
    stirred = together(stirred, by_hulls(water.churn));
#endif
    // A whitecap's front has a crisp edge, and other white water a ragged one.
    float raggedness = saturate(3.0 * (stirred.excess - breaking.excess));
    float lace = mix(FOAM_DETAIL, STIRRED_LACE, raggedness);
    vec2 detail = foam_detail_at(water.rest - stirred.drift, water.log2_pixel);
    float variance = breaking.variance + square(lace) * detail.y + square(EDGE_SOFTNESS);
    float surplus = stirred.excess + lace * detail.x;
    float fresh = normal_cdf(surplus * inversesqrt(variance));
    float streaks = streak_cover(breaking, detail, water);
    // Single bubbles drift between the strands.
    float veil = raggedness * square(saturate(1.0 + 0.5 * (surplus + stirred.excess) / VEIL_REACH));
    float old = max(max(trail_cover(breaking, detail), streaks), veil);
    old *= OLD_FOAM_OPACITY * (1.0 - fresh);

    // Whatever part of a wide sample is foam at all is as thick as foam usually is.
    float depth = max(surplus, 0.0) + min(breaking.variance + 0.2 * detail.y, USUAL_FOAM_DEPTH);
    depth += FRONT_BULK * stirred.heaping;
    depth = mix(USUAL_FOAM_DEPTH, depth, fresh / (fresh + old + 1e-6));
    // Plumes rise thickest under the strands.
    float plume = stirred.plume * max(1.0 + 0.22 * detail.x + 0.15 * lumps.x, 0.2);
    lumps *= stirred.heaping;
    return Foam(fresh + old, foam_opacity(depth), plume, detail.x, lumps.xyz, surf);
#else
    return Foam(0.0, 0.0, 0.0, 0.0, vec3(0.0), surf);
#endif
}

// The foam of the swash. Each wave runs up in several sheets, one over another, and the last meets
// the backwash of the first. Only the first has a shape of its own, since the rest lie within it.

#include "surface/breakers.glsl"
#include "water/stirring.glsl"

const vec3 SHEET_LAGS = vec3(0.0, 0.12, 0.42);  // periods
const vec3 SHEET_REACHES = vec3(1.0, 0.55, 0.2);  // Of the run-up,
const vec3 SHEET_STARTS = vec3(-BACKWASH, -1.1, -2.0);  // from these levels.
const float RIM_M = 0.35;
const float VEIL_M = 2.2;
const float GENTLEST_BEACH = 0.02;
const float STREAKING = 0.3;  // The share by which the sheets draw the lace out up the beach.

// `fraying` is standard normal.
Stirring by_sheets(Swell swell, float depth, float fraying) {
    float highest = run_up(swell, unbroken_height(swell, swell.turns));
    float slope = max(swell.bed_slope, GENTLEST_BEACH);
    vec3 turns = swell.turns - SHEET_LAGS, crests = floor(turns), ages = turns - crests;
    crests += vec3(0.0, 0.37, 0.71);  // Each sheet has lobes of its own.
    vec3 reaches = SHEET_REACHES - 1.0;
    for (int i = 0; i < 3; i++) {
        reaches[i] += scallops(swell, crests[i]);
    }
    vec3 flights = 8.0 * ages * (1.0 - ages) / ((1.0 + ages) * (1.0 + ages));
    vec3 levels = highest * mix(SHEET_STARTS, reaches, flights);
    vec3 behind = (levels + depth) / slope + 0.5 * RIM_M * fraying;
    behind.x = max(behind.x, RIM_M / 4.0);  // The waterline is that one's edge.

    // A rim is pushed up while its sheet runs on, and bursts once that has stopped.
    vec3 lives = smoothstep(0.0, 0.08, ages) * (1.0 - smoothstep(0.35, 0.75, ages));
    vec3 inside = lives * clamp(4.0 * behind / RIM_M, 0.0, 1.0);
    behind = max(behind, 0.0);
    vec3 rims = inside / (1.0 + behind * behind / square(RIM_M));
    vec3 foams = 0.9 * rims + 1.5 * inside / (1.0 + behind / VEIL_M);
    float vigour = saturate(swell.mean_height / 0.18);
    vigour *= 1.0 - smoothstep(1.5, 4.0, depth / highest);
    float excess = mix(UNSTIRRED.excess, max(max(foams.x, foams.y), foams.z) - 1.1, vigour);
    float drawn_out = -STREAKING * clamp(depth, -highest, 2.0 * highest) / slope;
    vec2 drift = drawn_out * direction_of(swell.cycles_per_metre);
    return Stirring(excess, 0.3 * vigour * max(rims.y, rims.z), 0.0, drift);
}

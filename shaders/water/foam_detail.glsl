// The patterns in foam: its lace, the trails that breakers leave, and a gale's streaks.
// A `detail` is the lace's mean over a sample, and its variance within the sample.

#include "surface/foam_history.glsl"
#include "water/lace.glsl"
#include "water/sample.glsl"

#pragma from ocean.render.water.foam import STREAK_LACE, STREAK_TILE
#pragma switch(HAS_STREAKS)
#pragma switch(HAS_BUBBLES)

uniform TileTransform foam_detail_transform;
uniform mediump vec2 foam_detail_mix;  // A unit vector.
uniform mediump vec2 foam_heading;     // Down the wind.
uniform mediump float log2_foam_detail_texel;
uniform TileTransform streak_transform;
uniform mediump float streak_threshold;  // In deviations of their pattern.
uniform mediump float gale_aeration;     // The bubbles that a gale leaves all through the water.

const float BUBBLE_REPEATS = 4.0;
const float BUBBLE_SHARE = 0.55;
const float TRAIL_LACE = 0.55;
const float TRAIL_THINNESS = 0.5;  // How far short of half cover the faintest trail is.
const float STREAK_FEEDING = 0.55;  // Streaks are densest where crests broke not long ago.
const float STREAK_CROWDING = 5.0;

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

// The share that a front leaves covered behind it.
float trail_cover(Breaking breaking, vec2 detail) {
    float surplus = 0.6 * min(breaking.trail, 0.9) + TRAIL_LACE * detail.x - TRAIL_THINNESS;
    float variance = 0.4 * breaking.variance + square(TRAIL_LACE) * detail.y + 0.01;
    // Lace alone makes no foam, where nothing broke.
    float has_broken = smoothstep(-0.3 - sqrt(breaking.variance), 0.15, breaking.trail);
    return has_broken * normal_cdf(surplus * inversesqrt(variance));
}

// The share that old foam covers, where a gale has drawn it into lines down the wind.
// Streaks crowd where the waves squeeze the surface.
float streak_cover(Breaking breaking, vec2 detail, WaterSample water) {
#if HAS_STREAKS
    float level = water.log2_pixel - log2_foam_detail_texel - log2(STREAK_TILE.y) - 0.5;
    vec2 lines = textureLod(foam_detail, tile_coordinates(streak_transform, water.rest), level).yw;
    float variance = max(lines.y - square(lines.x), 0.0) + square(STREAK_LACE) * detail.y;
    float fed = STREAK_FEEDING * clamp(breaking.trail + 0.6, -1.3, 1.0);
    fed += STREAK_CROWDING * water.slopes.pinch;
    float surplus = lines.x + STREAK_LACE * detail.x + fed - streak_threshold;
    float density = clamp(0.62 + 0.3 * surplus + 0.25 * variance, 0.0, 1.4);
    return density * normal_cdf(surplus * inversesqrt(variance + 0.08));
#else
    return 0.0;
#endif
}

// The slope of the waves within one pixel: its mean, which tilts the normal, and its covariance,
// which is the roughness (Bruneton, Neyret and Holzschuch 2010).

#include "lib/math.glsl"
#include "surface/breakers.glsl"
#include "surface/footprint.glsl"
#include "surface/formula.glsl"
#include "surface/ripple_slopes.glsl"
#include "surface/waves.glsl"

#pragma from ocean.render.surface.grid_layout import FLAT_PIXELS
#pragma from ocean.render.surface.slope_variance import TABLE_MAPPING
#pragma from ocean.render.core.quality import QualityLevel
#pragma switch(QUALITY)
#pragma switch(MOST_SLOPED)  // At least `sloped_cascades`. A constant lets the loop unroll.

// (dh/dx, dh/dz, divergence of the sideways motion), for the cascades that this view resolves.
uniform sampler2DArray slope_tiles;
uniform int sloped_cascades;
uniform mediump vec3 cascade_slope_covariance;
uniform mediump vec3 fine_slope_covariance;  // Of the ripples too small for any cascade.
uniform mediump float log2_finest_spacing;   // What only a finer one would show is left out.
// A real sea's short waves are steeper than its spectrum has them. Their heights must stay, so
// only their light is steepened: by this share of their variance, taken from the finest ripples'.
uniform mediump float chop_boost;
uniform mediump vec3 chop_shape;  // The covariance that it takes for a variance of 1.
// By log2 of the samples' spacing: the covariance that filtering takes out of the cascades, and the
// variance of the chop that it leaves.
uniform sampler2D lost_slopes;
uniform mediump vec2 meshed_share;  // From log2 of a cell to the share that it keeps.
uniform mediump float log2_cell_samples;   // A cell's width in samples.

// A crest compressed further than this is about to fold, and its slope would be infinite.
const float LEAST_STRETCH = 0.1;
// Of the waves that are left to roughness, these are short enough to follow a gust.
const float GUSTED_SHARE = 0.45;
// Short waves are steeper where longer ones compress the surface, and smoother in their troughs.
const float CREST_CROWDING = 2.0;
const float CROWDED_SHARE = 0.5;  // Of the roughness.
const float LOG2_FOAMING_TILE_M = 5.5;  // A smaller tile's waves would make foam flicker.
const float CROWDING_VARIANCE = 14.0;
const float MOST_STEEPENING = 3.0;
const float PEAKED_VARIANCE = 1.8;
const float RING_SPREAD = 4.0;  // Past `FLAT_PIXELS`, cells grow as about this power of the range.

void add_train(inout Slopes slopes, Train train, Footprint footprint, float share) {
    vec2 heading = train.cycles_per_metre * train.wavelength;
    float spacing = max(footprint.across, footprint.along * abs(dot(heading, footprint.axis)));
    float weight = train_weight(train, spacing);
    vec2 wave = phasor(dot(train.cycles_per_metre, footprint.centre) + train.phase);
    vec2 steepest = TAU * share * train.amplitude * train.cycles_per_metre;
    slopes.mean -= weight * wave.y * steepest;
    slopes.divergence -= share * weight * wave.x * TAU * train.orbit / train.wavelength;
    float lost = 1.0 - square(weight);
    slopes.covariance += lost / 2.0 * vec3(steepest * steepest, steepest.x * steepest.y);
}

vec3 sample_along(Footprint footprint, int index, float log2_width) {
    Cascade cascade = cascade_at(index);
    vec2 centre = tile_coordinates(cascade.transform, footprint.centre);
    vec2 span = tile_offset(cascade.transform, footprint.axis * footprint.along);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < FILTER_TAPS; tap++) {
        float offset = tap_offset(tap);
        float level = mip_level(cascade, log2_width) + offset;
        sum += textureLod(slope_tiles, vec3(centre + offset * span, index), level).xyz;
    }
    return sum / float(FILTER_TAPS);
}

float crowding(Slopes longer) {
    return 0.52 + 0.48 * square(clamp(1.0 - CREST_CROWDING * longer.divergence, 0.0, 2.2));
}

// What keeps the mean square of that as it is for an even swing, under waves of those slopes.
float crowding_kept(vec3 covariance) {
    return inversesqrt(1.0 + PEAKED_VARIANCE * (covariance.x + covariance.y));
}

void add_cascades(inout Slopes slopes, Footprint footprint, Shoal shoal, float gust) {
    float log2_width = log2_tap_width(footprint);
    // Waves of most directions are averaged out along the footprint, and a few only across it.
    float log2_spacing = mix(log2_width, footprint.log2_along, 0.5);
    log2_spacing = max(log2_spacing, log2_finest_spacing);

    float evened = crowding_kept(cascade_slope_covariance);
    float gusted = sqrt(mix(1.0, gust, GUSTED_SHARE));
    for (int i = 0; i < MOST_SLOPED; i++) {
        float weight = cascade_weight(cascade_at(i), log2_spacing);
        weight *= float(i < sloped_cascades) * left_by_shore(shoal, i, cascade_at(i).height);
        vec3 filtered = sample_along(footprint, i, log2_width);
#if QUALITY >= QUALITY_LEVEL_MEDIUM
        filtered.xy = sheared_gradient(cascade_at(i).transform, footprint.centre, filtered.xy);
#endif
        filtered = weight > 0.0 ? weight * filtered : vec3(0.0);
        slopes.mean += filtered.xy;
        float gain = crowding(slopes) * sqrt(1.0 + chop_boost * cascade_at(i).shortness);
        gain *= i > 0 ? evened : 1.0;
        gain *= mix(1.0, gusted, cascade_at(i).shortness);
        slopes.chop += (gain - 1.0) * filtered.xy;
        slopes.divergence += filtered.z;
        slopes.pinch -= filtered.z * saturate(cascade_at(i).log2_size - LOG2_FOAMING_TILE_M);
    }
    vec2 column = vec2(log2_spacing * TABLE_MAPPING.x + TABLE_MAPPING.y, 0.5);
    vec4 entry = textureLod(lost_slopes, column, 0.0);
    vec3 lost = entry.xyz;
    slopes.chop *= sqrt(gust);
    slopes.chop_covariance = gust * chop_boost * entry.w * chop_shape;
    slopes.covariance += lost * mix(1.0, gust, GUSTED_SHARE);
    slopes.resolved = cascade_slope_covariance - lost;
    slopes.resolved.xy = max(slopes.resolved.xy, 0.0);  // Rounding shows in a very steep sea.
}

void add_chop(inout Slopes slopes) {
    // Crowding and compression both add variance, the more of them a picture resolves. That is
    // taken out again, so that the whole stays Cox and Munk's at any size.
    float kept = inversesqrt(1.0 + CROWDING_VARIANCE * (slopes.resolved.x + slopes.resolved.y));
    slopes.mean = mix(slopes.regular, slopes.mean + slopes.chop, kept);
    slopes.covariance -= slopes.chop_covariance;
    float crowded = crowding(slopes) * crowding_kept(slopes.resolved);
    slopes.covariance *= square(kept) * mix(1.0, square(crowded), CROWDED_SHARE);
    slopes.resolved += slopes.chop_covariance;
}

// The covariance of the slopes that the triangles have too.
vec3 meshed_covariance(Footprint footprint) {
    float log2_wave_pixels = log2(wave_height + 1e-9) - footprint.log2_across + log2_filter_pixels;
    float spreading = RING_SPREAD * max(log2(FLAT_PIXELS) - log2_wave_pixels, 0.0);
    float log2_cell = footprint.log2_across + log2_cell_samples + spreading;
    return cascade_slope_covariance * saturate(dot(meshed_share, vec2(log2_cell, 1.0)));
}

// `gust` is a factor on the finest ripples. Only what `is_lit` has standing faces and chop.
Slopes wave_slopes(Footprint footprint, Shoal shoal, float gust, bool is_lit) {
    const vec2 LEVEL = vec2(0.0);
    const vec3 NONE = vec3(0.0);
    vec3 fine = gust * fine_slope_covariance;
    Slopes slopes = Slopes(LEVEL, 0.0, 0.0, fine, LEVEL, NONE, NONE, LEVEL, NONE);
#if HAS_TRAINS
    for (int i = 0; i < train_count; i++) {
        add_train(slopes, trains[i], footprint, left_by_shore(shoal, -1 - i, trains[i].height));
    }
#endif
    float spacing = sqrt(footprint.along * footprint.across);
    vec4 formulas = formulas_at(footprint.centre, spacing, shoal.depth);
    slopes.mean += formulas.yz;
    slopes.covariance.xy += formulas.w;
    slopes.regular = slopes.mean;
#if MOST_SLOPED > 0
    add_cascades(slopes, is_lit ? standing_face(footprint) : footprint, shoal, gust);
    slopes.meshed = meshed_covariance(footprint);
    if (is_lit) {
        add_chop(slopes);
    }
#endif
    add_ripples(slopes, footprint);
    // Compression steepens a slope. This is exact for waves that all travel one way.
    slopes.mean /= max(1.0 + slopes.divergence, LEAST_STRETCH);
    vec2 breakers = breaker_slope(shoal, spacing);
    // Ripples tilt a steep face by the same angle as a level one, which is a larger slope.
    float steepening = min(1.0 + dot(breakers, breakers), MOST_STEEPENING);
    slopes.mean = steepening * slopes.mean + breakers;
    slopes.covariance *= square(steepening);
    slopes.regular += breakers;
    return slopes;
}

vec3 normal_of(vec2 slope) {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

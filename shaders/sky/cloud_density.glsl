// The clouds' shape. A place in them is (tile coordinates, height from 0 at the base to 1), and
// `log2_blur` is of the width in tiles to average over. Other lengths are in the slab's thickness.

#include "sky/cloud_banks.glsl"
#include "sky/cloud_noise.glsl"
#include "sky/cloud_slab.glsl"
#include "sky/planet.glsl"

#pragma switch(IS_BANK)  // Whether a bank's grid stands in for the coverage map.

uniform float cloud_threshold;  // In deviations of the coverage map.
uniform int bank;
uniform vec3 tile_to_bank;  // An offset and a scale.

const float DETAIL_REPEATS = 7.0;
const vec2 DETAIL_SHARES = vec2(0.12, 0.45);  // Of the billows' height: rising, and fading.
const float DETAIL_SWIRL = 0.07;
const float HIGHEST_TOP = 0.86;  // Of the outline. Billows stand on it.
const vec2 SHEAR = vec2(0.2, 0.08);  // How far the wind aloft leans a cloud.
const vec2 BILLOW_GROWTH = vec2(0.42, 0.72);  // On a flat cloud, and what a tall one adds.
// Far outside the outline it gets harder for a billow to stand, or some would float free.
const float OUTER_STEEPNESS = 2.2;
const float OUTER_REACH = 0.06;
const float BASE_SHARPNESS = 1.6;
const float BASE_BILLOWS = 0.32;  // The share of their height that billows keep under a cloud.
// The depth over which a cloud reaches its full density: at a rising top, and in a fading shred.
const vec2 EDGE_DEPTHS = vec2(0.04, 1.3);
// How solid a place is grows with the cloud's height, its own, and its billow. Vigour scales that.
const vec3 RISE_SHARES = vec3(0.32, 0.8, 0.04);
const vec2 VIGOURS = vec2(0.25, 1.2);
const float VIGOUR_SHARE = 0.42;
const vec4 VIGOUR_PATTERNS = vec4(0.0, 0.6, 0.55, 0.55);
const vec2 STRAY_HEIGHTS = vec2(0.07, 0.3);  // A billow this far over the outline is evaporating.
const float SOLID_HEIGHT = 0.36;  // A cloud lower than this is more or less of a shred.
const float BANK_GROWTH = 0.72;  // How tall a bank is for a unit of its grid's thickness,
const float BANK_CLEARING = 0.24;  // less this.
const float BANK_RIM = 0.06;  // Under this thickness it has not even scraps.
const float LOG2_SLIMMEST_TOWER = -7.2;  // tiles
const float BANK_SAG = -0.07;
const float STRATIFORM_DETAIL_REPEATS = 5.0;
const float STRATIFORM_RIM = 0.42;  // See `stratiform_onset`.

// The cloud over one place on the map.
struct Column {
    float tall;    // How tall it would be with no limit.
    float sag;     // Of its base.
    float vigour;  // Standard normal: high where it is growing, and low where it is fading.
};

float tiles_thick() {
    return billow_scale.z / billow_scale.x;
}

Column column_at(vec3 place, float log2_blur) {
    vec2 upright = place.xy - SHEAR * tiles_thick() * place.z;
#if IS_BANK && HAS_BANKS
    float thickness = bank_thickness(bank, tile_to_bank.xy + tile_to_bank.z * place.xy);
    // The grid says how much cloud there is, and the map breaks that into towers and scraps.
    vec4 patterns = read_coverage(upright, max(log2_blur, LOG2_SLIMMEST_TOWER));
    float rim = min(thickness / BANK_RIM, 1.0);
    float towers = patterns.x * (rim + thickness * (0.5 + 0.35 * patterns.x));
    float tall = BANK_GROWTH * thickness - BANK_CLEARING + cloud_steepness * towers;
    return Column(tall, BANK_SAG + cloud_sag * patterns.x, dot(patterns, VIGOUR_PATTERNS));
#else
    vec4 patterns = read_coverage(upright, log2_blur);
    float tall = cloud_steepness * (dot(patterns, cloud_patterns) - cloud_threshold);
    float sag = cloud_sag * (0.5 * (patterns.x + patterns.z) - 2.0);
    return Column(tall, sag, dot(patterns, VIGOUR_PATTERNS));
#endif
}

float top_of(Column column) {
    return HIGHEST_TOP * column.tall * inversesqrt(0.6 + square(max(column.tall, 0.0)));
}

// Standard normal.
float billows_at(vec3 place, float log2_blur) {
    return read_billows(place * billow_scale, log2_blur + log2(billow_scale.x));
}

// How far inside a cumulus a height is. The base is where vapour condenses, so it is nearly flat.
float inside_column(Column column, float height, float billows) {
    float above_base = height + column.sag;
    float bulge = billow_height * billows;
    float growth = BILLOW_GROWTH.x + BILLOW_GROWTH.y * saturate(1.2 * column.tall + 0.6 * height);
    float in_outline = top_of(column) - above_base;
    in_outline = min(in_outline, OUTER_STEEPNESS * in_outline + OUTER_REACH);
    float under_top = min(in_outline + growth * bulge, 2.0 * (1.0 - height));
    return min(under_top, BASE_SHARPNESS * above_base + BASE_BILLOWS * (bulge - billow_height));
}

// A place in a cumulus.
struct Within {
    float inside;   // How far. It is negative outside.
    float fading;   // From 0 where the cloud is rising and crisp, to 1 where it is a shred.
    float billows;
};

Within cloud_at(vec3 place, float log2_blur) {
    Column column = column_at(place, log2_blur);
    float billows = billows_at(place, log2_blur), above_base = place.z + column.sag;
    float rise = dot(RISE_SHARES, vec3(column.tall, above_base, billows));
    rise *= clamp(1.0 + VIGOUR_SHARE * column.vigour, VIGOURS.x, VIGOURS.y);
    float stray = smooth_between(STRAY_HEIGHTS, above_base - top_of(column));
    float fading = max(square(1.0 - saturate(rise / SOLID_HEIGHT)), 0.5 * stray);
    return Within(inside_column(column, place.z, billows), fading, billows);
}

// The depth at which it has its full density.
float edge_of(Within cloud) {
    return mix(EDGE_DEPTHS.x, EDGE_DEPTHS.y, cloud.fading);
}

// With small domes where the cloud is rising, and torn wisps where it is fading.
float detailed_inside(Within cloud, vec3 place, float log2_blur) {
    vec3 in_cube = DETAIL_REPEATS * (place * billow_scale).zxy;
    in_cube += DETAIL_SWIRL * cloud.fading * cloud.billows;
    float detail = read_billows(in_cube, log2_blur + log2(DETAIL_REPEATS * billow_scale.x));
    float share = mix(DETAIL_SHARES.x, DETAIL_SHARES.y, sqrt(cloud.fading));
    return cloud.inside + billow_height * share * detail;
}

// How far a stratiform layer's unseen rim reaches, in deviations. A thinner kind has a wider one.
float stratiform_onset() {
    return STRATIFORM_RIM * inversesqrt(cloud_optical_depth + 0.2);
}

// A stratiform layer's optical depth from top to bottom.
float stratiform_depth(vec2 place, float log2_blur) {
    vec4 patterns = read_coverage(place, log2_blur);
    vec2 swirled = STRATIFORM_DETAIL_REPEATS * place + 0.0025 * patterns.xy;
    vec4 fine = read_coverage(swirled, log2_blur + log2(STRATIFORM_DETAIL_REPEATS));
    patterns.xzw = 0.85 * patterns.xzw + 0.45 * fine.xzw;
    float excess = max(dot(patterns, cloud_patterns) - cloud_threshold + stratiform_onset(), 0.0);
    return cloud_optical_depth * square(excess) / (0.8 + excess);
}

// A step of a metre along a direction, as a change of place.
vec3 cloud_stride(vec3 direction) {
    return vec3(tile_offset(cloud_transform, direction.xz), direction.y / cloud_thickness);
}

vec3 cloud_place(vec3 position) {
    vec2 on_map = tile_coordinates(cloud_transform, position.xz);
    return vec3(on_map, (position.y - cloud_base) / cloud_thickness);
}

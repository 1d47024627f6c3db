// The clouds' shape. A place in them is (tile coordinates, height from 0 at the base to 1).

#include "sky/cloud_banks.glsl"
#include "sky/cloud_slab.glsl"
#include "sky/planet.glsl"

#pragma from ocean.render.core.bindings.sky import BANK_NOISE_RADII
#pragma switch(HAS_DETAIL_NOISE)
#pragma switch(IS_BANK)  // Whether the plan is a bank's lattice, and not the tile's own.

uniform sampler2D cloud_noise;  // The plan, and three patterns of billows. All are standard normal.
uniform float cloud_threshold;
uniform float log2_cloud_texel;
uniform int bank;
uniform vec3 tile_to_bank;  // An offset and a scale.

const float HEIGHT_PER_DEVIATION = 0.5;
const float BILLOW_HEIGHT = 0.055;
const float BILLOW_TURNS = 7.0;  // How many patterns take their turn from base to top.
const float BANK_BILLOWS = 0.8;
const float BANK_HEIGHT_TILES = BANK_HEIGHT_RADII / BANK_NOISE_RADII;
const float WISP_REPEATS = 4.0;
const float WISP_SHARE = 0.4;
// The optical depth of the layer's thickness, where the cloud is one unit inside its surface.
const float OPTICAL_DEPTH = IS_BANK != 0 ? 110.0 : 38.0;

#if IS_BANK && HAS_BANKS
// A bank is as tall as its billows are wide, so it reads them from three sides.
float shape_noise_at(vec3 place, float level) {
    float up = place.z * BANK_HEIGHT_TILES;
    vec3 billows = vec3(
        textureLod(cloud_noise, place.xy + up * vec2(0.3, 0.2), level).y,
        textureLod(cloud_noise, vec2(place.x, up), level).z,
        textureLod(cloud_noise, vec2(place.y, up), level).w
    );
    return dot(billows, vec3(BANK_BILLOWS));
}

// How tall the cloud would be with no limit, and how far its base sags.
vec2 coverage_at(vec3 place, float level) {
    float thickness = bank_thickness(bank, tile_to_bank.xy + tile_to_bank.z * place.xy);
    return vec2(1.25 * thickness - 0.45 + 1.8 * min(thickness, 0.15), 0.0);
}
#else
// Three patterns take turns with height, which one read can give.
float shape_noise_at(vec3 place, float level) {
    vec3 turns = abs(fract(place.z * BILLOW_TURNS / 3.0 + vec3(0.0, 1.0, 2.0) / 3.0) - 0.5);
    vec3 shares = max(1.0 - 3.0 * turns, 0.0);
    float billows = dot(textureLod(cloud_noise, place.xy, level).yzw, shares);
    billows *= inversesqrt(dot(shares, shares));
#if HAS_DETAIL_NOISE
    vec4 fine = textureLod(cloud_noise, place.xy * WISP_REPEATS, level + log2(WISP_REPEATS) - 1.0);
    billows += WISP_SHARE * dot(fine.yzw, shares.yzx) + 0.4 * WISP_SHARE * fine.x;
#endif
    return billows;
}

vec2 coverage_at(vec3 place, float level) {
    float plan = textureLod(cloud_noise, place.xy, level).x;
    return vec2(HEIGHT_PER_DEVIATION * (plan - cloud_threshold) + 0.12, 0.035 * plan);
}
#endif

// How far inside a cloud a place is, in thicknesses of the layer, and how tall the cloud is there.
vec2 cloud_inside(vec3 place, float level) {
    vec2 plan = coverage_at(place, level);
    float top = 0.95 * plan.x * inversesqrt(0.7 + square(max(plan.x, 0.0)));
    // Bases are nearly level, but hang lower under the tallest heaps.
    float above_base = (IS_BANK != 0 ? 3.0 : 1.3) * (place.z - 0.13 + plan.y);
    float inside = min(top - place.z + 0.08, above_base);
    return vec2(inside + BILLOW_HEIGHT * shape_noise_at(place, level), plan.x);
}

// The mean of the positive part of something that runs evenly between two values.
float mean_positive(float from, float to) {
    float high = max(max(from, to), 0.0);
    float low = min(from, to);
    return low >= 0.0 ? (from + to) / 2.0 : square(high) / (2.0 * (high - low));
}

// A step of a metre along a direction, as a change of place.
vec3 cloud_stride(vec3 direction) {
    return vec3(tile_offset(cloud_transform, direction.xz), direction.y / cloud_thickness);
}

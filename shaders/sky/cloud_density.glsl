// The clouds' shape. A place in them is (tile coordinates, height from 0 at the base to 1).

#include "sky/cloud_banks.glsl"
#include "sky/cloud_slab.glsl"
#include "sky/planet.glsl"

#pragma from ocean.render.core.bindings.sky import BANK_NOISE_RADII
#pragma switch(HAS_DETAIL_NOISE)
#pragma switch(IS_BANK)  // Whether the coverage map is a bank's lattice, and not `cloud_noise`.

// The coverage map, and three patterns of shape noise. All are standard normal.
uniform sampler2D cloud_noise;
uniform float cloud_threshold;
uniform float log2_cloud_texel;
uniform int bank;
uniform vec3 tile_to_bank;  // An offset and a scale.

const float HEIGHT_PER_DEVIATION = 0.5;
const float SHAPE_NOISE_HEIGHT = 0.055;
const float SHAPE_NOISE_TURNS = 7.0;  // How many patterns take their turn from base to top.
const float BANK_SHAPE_NOISE = 0.8;
const float BANK_HEIGHT_TILES = BANK_HEIGHT_RADII / BANK_NOISE_RADII;
const float DETAIL_REPEATS = 4.0;
const float DETAIL_SHARE = 0.4;
// The optical depth of the layer's thickness, where the cloud is one unit inside its surface.
const float OPTICAL_DEPTH = IS_BANK != 0 ? 110.0 : 38.0;
const float BASE_SHARPNESS = IS_BANK != 0 ? 3.0 : 1.3;
const float BASE_LEVEL = 0.13;  // In thicknesses, over the bottom of the layer.

#if IS_BANK && HAS_BANKS
// A bank is as tall as its shape noise is wide, so it reads the noise from three sides.
float shape_noise_at(vec3 place, float level) {
    float up = place.z * BANK_HEIGHT_TILES;
    vec3 shape_noise = vec3(
        textureLod(cloud_noise, place.xy + up * vec2(0.3, 0.2), level).y,
        textureLod(cloud_noise, vec2(place.x, up), level).z,
        textureLod(cloud_noise, vec2(place.y, up), level).w
    );
    return dot(shape_noise, vec3(BANK_SHAPE_NOISE));
}

// How tall the cloud would be with no limit, and how far its base sags.
vec2 coverage_at(vec3 place, float level) {
    float thickness = bank_thickness(bank, tile_to_bank.xy + tile_to_bank.z * place.xy);
    return vec2(1.25 * thickness - 0.45 + 1.8 * min(thickness, 0.15), 0.0);
}
#else
// Three patterns take turns with height, which one read can give.
float shape_noise_at(vec3 place, float level) {
    vec3 turns = abs(fract(place.z * SHAPE_NOISE_TURNS / 3.0 + vec3(0.0, 1.0, 2.0) / 3.0) - 0.5);
    vec3 shares = max(1.0 - 3.0 * turns, 0.0);
    float shape_noise = dot(textureLod(cloud_noise, place.xy, level).yzw, shares);
    shape_noise *= inversesqrt(dot(shares, shares));
#if HAS_DETAIL_NOISE
    float detail_level = level + log2(DETAIL_REPEATS) - 1.0;
    vec4 fine = textureLod(cloud_noise, place.xy * DETAIL_REPEATS, detail_level);
    shape_noise += DETAIL_SHARE * dot(fine.yzw, shares.yzx) + 0.4 * DETAIL_SHARE * fine.x;
#endif
    return shape_noise;
}

vec2 coverage_at(vec3 place, float level) {
    float coverage = textureLod(cloud_noise, place.xy, level).x;
    return vec2(HEIGHT_PER_DEVIATION * (coverage - cloud_threshold) + 0.12, 0.035 * coverage);
}
#endif

// How far inside a cloud a place is, in thicknesses of the layer, and how tall the cloud is there.
vec2 cloud_inside(vec3 place, float level) {
    vec2 coverage = coverage_at(place, level);
    float top = 0.95 * coverage.x * inversesqrt(0.7 + square(max(coverage.x, 0.0)));
    // Bases are nearly level, but hang lower under the tallest heaps.
    float above_base = BASE_SHARPNESS * (place.z - BASE_LEVEL + coverage.y);
    float inside = min(top - place.z + 0.08, above_base);
    return vec2(inside + SHAPE_NOISE_HEIGHT * shape_noise_at(place, level), coverage.x);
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

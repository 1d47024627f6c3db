// The clouds' shape. A place in them is (tile coordinates, height from 0 at the base to 1).

#include "clouds/layer.glsl"

#pragma switch(HAS_WISPS)

uniform sampler2D cloud_tile;  // The plan, and three patterns of billows. All are standard normal.
uniform float cloud_threshold;
uniform float log2_cloud_texel;

const float HEIGHT_PER_DEVIATION = 0.5;
const float BILLOW_HEIGHT = 0.055;
const float BILLOW_TURNS = 7.0;  // How many patterns take their turn from base to top.
const float WISP_REPEATS = 4.0;
const float WISP_SHARE = 0.4;
// The optical depth of the layer's thickness, where the cloud is one unit inside its surface.
const float OPTICAL_DEPTH = 38.0;

// How far inside a cloud a place is, in thicknesses of the layer, and how tall the cloud is there.
vec2 cloud_inside(vec3 place, float level) {
    vec4 texel = textureLod(cloud_tile, place.xy, level);
    vec3 turns = abs(fract(place.z * BILLOW_TURNS / 3.0 + vec3(0.0, 1.0, 2.0) / 3.0) - 0.5);
    vec3 shares = max(1.0 - 3.0 * turns, 0.0);
    float billows = dot(texel.yzw, shares) * inversesqrt(dot(shares, shares));
#if HAS_WISPS
    vec4 fine = textureLod(cloud_tile, place.xy * WISP_REPEATS, level + log2(WISP_REPEATS) - 1.0);
    billows += WISP_SHARE * dot(fine.yzw, shares.yzx) + 0.4 * WISP_SHARE * fine.x;
#endif
    float excess = HEIGHT_PER_DEVIATION * (texel.x - cloud_threshold) + 0.12;
    float top = 0.95 * excess * inversesqrt(0.7 + square(max(excess, 0.0)));
    // Bases are nearly level, but hang lower under the tallest heaps.
    float above_base = 1.3 * (place.z - 0.13 + 0.035 * texel.x);
    return vec2(min(top - place.z + 0.08, above_base) + BILLOW_HEIGHT * billows, excess);
}

// The mean of the positive part of something that runs evenly between two values.
float mean_positive(float from, float to) {
    float high = max(max(from, to), 0.0);
    float low = min(from, to);
    return low >= 0.0 ? (from + to) / 2.0 : square(high) / (2.0 * (high - low));
}

// A step of a metre along a direction, as a change of place.
vec3 cloud_stride(vec3 direction) {
    return vec3(tile_offset(cloud_placement, direction.xz), direction.y / cloud_thickness);
}

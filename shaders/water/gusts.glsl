// Gust patches and slicks.

#include "core/noise.glsl"

uniform TileTransform gust_transform;
uniform mediump vec2 gust_mix;  // The strength of the gust patches, and of the slicks.
uniform mediump float log2_gust_texel;

// A factor on the roughness of the finest ripples. Its mean is 1.
float gust_at(vec2 rest, float log2_pixel) {
    vec2 coordinates = tile_coordinates(gust_transform, rest);
    vec2 factors = patchiness_at(coordinates, log2_pixel - log2_gust_texel);
    factors = mix(vec2(1.0), factors, gust_mix);
    return factors.x * factors.y;
}

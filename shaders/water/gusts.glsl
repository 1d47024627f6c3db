// Gust patches and slicks.

#include "core/noise.glsl"
#include "surface/slopes.glsl"

uniform TileTransform gust_transform;
uniform mediump vec2 gust_mix;  // The strength of the gust patches, and of the slicks.
uniform mediump float log2_gust_texel;

const float PAW_REPEATS = 16.0;  // Cat's paws are this many times smaller than gusts.

// A factor on the roughness of the finest ripples. Its mean is 1.
float gust_at(vec2 rest, float log2_pixel) {
    vec2 coordinates = tile_coordinates(gust_transform, rest);
    float level = log2_pixel - log2_gust_texel;
    vec2 factors = patchiness_at(coordinates, level);
    factors = mix(vec2(1.0), factors, gust_mix);
#if QUALITY >= QUALITY_LEVEL_HIGH && MOST_SLOPED > 0  // On a smooth sea they would look like dirt.
    vec2 paws = patchiness_at(PAW_REPEATS * coordinates.yx, level + log2(PAW_REPEATS));
    factors.x *= mix(1.0, paws.x, gust_mix.x);
#endif
    return factors.x * factors.y;
}

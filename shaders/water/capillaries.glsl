// Ripples down to a centimetre. Close up, they stand in for part of the water's roughness.

#include "core/noise.glsl"
#include "water/sample.glsl"

#pragma from ocean.render.water.sparkle import KEPT_OCTAVES
#pragma switch(HAS_CAPILLARIES)

uniform TileTransform capillary_transform;
uniform mediump vec2 capillary_phasor;
uniform mediump float capillary_variance;
uniform mediump float log2_capillary_texel;

const float MOST_TAKEN = 0.7;  // Of the roughness.

Slopes with_capillaries(WaterSample water) {
    Slopes slopes = water.slopes;
#if HAS_CAPILLARIES
    float level = water.log2_pixel - log2_capillary_texel;
    vec3 place = vec3(tile_coordinates(capillary_transform, water.rest), NOISE_LAYER_CAPILLARIES);
    vec4 read = textureLod(noise_tile, place, level);
    vec2 slope = read.xy * capillary_phasor.x + read.zw * capillary_phasor.y;
    vec4 to_tiles = capillary_transform[0];
    slope = mat2(direction_of(to_tiles.xz), direction_of(to_tiles.yw)) * slope;
    float crowding = clamp(1.0 - CREST_CROWDING * slopes.divergence, 0.1, 1.9);
    float kept = saturate(1.0 - level / KEPT_OCTAVES);
    float variance = water.gust * capillary_variance * min(2.0 * kept, 1.0);
    float rough = slopes.covariance.x + slopes.covariance.y + 1e-12;
    vec3 taken = min(kept * variance / rough, MOST_TAKEN) * slopes.covariance;
    slopes.mean += sqrt(crowding * variance) * slope;
    slopes.covariance -= taken;
    slopes.resolved += taken;
#endif
    return slopes;
}

// How far a pixel's water moves in an interval. The trains and cascades that are bound here are
// those of `change_over` in ocean/waves/field.py.

#include "core/gbuffer.glsl"
#include "core/view.glsl"
#include "surface/layers.glsl"

uniform sampler2D other_moves;  // From surface/other_moves.frag.

// The pass is sampled at pixel centres, so a cascade is read unfiltered, and is left out only where
// its longest wave is about a pixel wide.
vec3 water_move(WaterTexel water) {
    float pixel_m = max(water.depth / focal_length, 1e-5);
    ivec2 pixel = min(ivec2(gl_FragCoord.xy), textureSize(other_moves, 0) - 1);
    Shoal shoal = shoal_at(water.rest);
    vec3 total = texelFetch(other_moves, pixel, 0).xyz;
    total += trains_displacement(water.rest, shoal, pixel_m);
#if MOST_DISPLACED > 0
    float log2_spacing = log2(pixel_m) - 1.0;
    for (int i = 0; i < MOST_DISPLACED; i++) {
        Cascade cascade = cascade_at(i);
        float weight = cascade_weight(cascade, log2_spacing) * float(i < displaced_cascades);
        vec3 place = vec3(tile_coordinates(cascade.transform, water.rest), i);
        weight *= left_by_shore(shoal, i, cascade.height);
        total += weight * textureLod(displacement_tiles, place, 0.0).xyz;
    }
#endif
    return total;
}

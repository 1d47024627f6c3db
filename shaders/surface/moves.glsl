// How far a pixel's water moves in an interval. The trains and cascades that are bound here are
// those of `change_over` in ocean/waves/field.py.

#include "core/gbuffer.glsl"
#include "core/view.glsl"
#include "surface/layers.glsl"

uniform sampler2D other_moves;  // From surface/other_moves.frag.

// The pass is sampled at pixel centres, so it keeps waves that a mesh of pixels would lose.
const float CELL_PIXELS = 0.3;

vec3 water_move(WaterTexel water) {
    float cell = max(CELL_PIXELS * water.depth / focal_length, 1e-5);
    ivec2 pixel = min(ivec2(gl_FragCoord.xy), textureSize(other_moves, 0) - 1);
    vec3 others = texelFetch(other_moves, pixel, 0).xyz;
    return others + layer_displacement(water.rest, shoal_at(water.rest), cell, 0);
}

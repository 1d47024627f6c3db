// A tile of fractal noise: a value, its slopes along x and z, and a second value. Each has a mean
// of 0 and a deviation of 1. The widest features are a quarter of the tile.

#include "core/tile_warp.glsl"

#pragma from ocean.render.core.noise import NOISE_TEXELS

uniform sampler2D noise_tile;
// Two mappings of the tile onto the world: one for wide patches, and one for fine grain.
uniform TileTransform coarse_noise_transform;
uniform TileTransform fine_noise_transform;

// `footprint` is the width to average over. Both it and `place` are in tiles.
vec4 noise_at(vec2 place, float footprint) {
    return textureLod(noise_tile, place, log2(footprint * float(NOISE_TEXELS) + 1e-9));
}

// As `noise_at`, with `place` and `footprint` in metres.
vec4 world_noise(TileTransform transform, vec2 place, float footprint) {
    return noise_at(tile_coordinates(transform, place), footprint * length(transform[0].xy));
}

// A tile of fractal noise: a value, its slopes along x and z, and a second value. Each has a mean
// of 0 and a deviation of 1. The widest features are a quarter of the tile.

#include "lib/warp.glsl"

uniform sampler2D noise_tile;
// Two layings of it over the world: one of patches, and one of grain.
uniform Placement patch_placement;
uniform Placement grain_placement;

// `footprint` is the width to average over. Both it and `place` are in tiles.
vec4 noise_at(vec2 place, float footprint) {
    const float TEXELS = 256.0;
    return textureLod(noise_tile, place, log2(footprint * TEXELS + 1e-9));
}

// The same in metres.
vec4 laid_noise(Placement placement, vec2 place, float footprint) {
    return noise_at(tile_coordinates(placement, place), footprint * length(placement[0].xy));
}

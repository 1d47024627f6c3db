// One tile's own heights, and the hinterland that goes on from a mainland's.

#include "core/noise.glsl"
#include "terrain/ground.glsl"

const float HILLS_FROM_TILES = 0.12;  // They have grown by this far from the tile.
const vec2 HILL_TILE = vec2(500.0, 30.0);  // m, and heights of the summit.
const float HILL_RELIEF = 0.2;  // Of the height at the rim, for each deviation of the noise.
const float NOISE_SLOPE = 73.0;  // Its change over a tile, for each deviation of its slopes.
const float LOWLAND_M = 3.0;  // The waves feel what is lower, so that is left as the rim has it.

#if HAS_LAND
vec4 read_tile(sampler2DArray layers, vec3 place, float footprint) {
    float texels = float(textureSize(layers, 0).x);
    return textureLod(layers, place, log2(footprint * texels + 1e-9));
}

// Hills are cut out of what the rim has, so they never rise above what the sea knows of it.
vec4 with_hills(vec4 rim, vec4 tile, vec2 position, float beyond, float footprint) {
    float width = HILL_TILE.x + HILL_TILE.y * tile.w;
    vec4 hills = noise_at((position - tile.xy) / width, footprint / width);
    float grown = smoothstep(0.0, HILLS_FROM_TILES, beyond) * step(LOWLAND_M, rim.x);
    float cut = grown * clamp(0.4 - HILL_RELIEF * hills.x, 0.0, 0.95), over = rim.x - LOWLAND_M;
    vec2 slope = (1.0 - cut) * rim.yz + grown * over * HILL_RELIEF * NOISE_SLOPE / width * hills.yz;
    return vec4(rim.x - cut * over, slope, mix(rim.w, 0.25 * hills.x, grown));
}

// (height, dh/dx, dh/dz, ridge), averaged over a footprint in metres.
vec4 heightmap_at(int tile_index, vec2 position, float footprint) {
    vec4 tile = tile_places[tile_index];
    vec2 place = tile_place(tile, position), beyond = beyond_rim(place);
    place += meander(beyond);
    vec4 heightmap = read_tile(heightmaps, vec3(place, tile_index), footprint / tile.z);
    if (tile_index < mainland_count && beyond != vec2(0.0)) {
        heightmap = with_hills(heightmap, tile, position, length(beyond), footprint);
        GroundPlace owner = ground_place(position);
        float share = int(owner.texel.z) == tile_index ? owner.share : 0.0;
        heightmap = mix(vec4(-seabed_depth, 0.0, 0.0, 0.0), heightmap, share);
    }
    return heightmap;
}
#endif

// Writes a distant shore to the G-buffer. Its mesh is too coarse to follow the shoreline, so the
// heightmap decides, for each sample, whether there is land.

#include "core/view.glsl"
#include "terrain/heightmap.glsl"
#include "terrain/land_texel.glsl"

out vec4 gbuffer_texel;

const float DRY_HEIGHT_M = 3.0;

void main() {
#if HAS_LAND
    LandTexel seen = land_seen();
    // A pixel's mean would let a deep bed outweigh low land, so this is finer than a pixel.
    float height = heightmap_at(tile_index, position.xz, seen.footprint / 8.0).x;
    // Land that the mesh has sunk is recorded nearer its true height, so that it is not drawn wet.
    float rise = min(height, min(seen.footprint, DRY_HEIGHT_M)) - position.y;
    seen.depth *= 1.0 - step(0.0, position.y) * clamp(rise / camera_height, 0.0, 0.5);
    gbuffer_texel = pack_gbuffer(seen);
    if (height <= 0.0 && position.y > 0.0) {
        discard;
    }
#endif
}

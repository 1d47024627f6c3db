// One patch of land. Toward the far end of its range, every other vertex slides onto its
// neighbour, so it has become the next coarser level by the time that it meets it.

#include "core/view.glsl"
#include "terrain/strata.glsl"

#pragma from ocean.geometry.patch_mesh import PATCH_CELLS, PATCH_VERTICES
#pragma from ocean.render.terrain.cdlod import DEEPEST_CRAG_M, FINEST_CELL_M

uniform float split_range;  // A patch is split within this many of its own widths.
uniform int vertex_stride;  // 2 where every other vertex is left out.

in vec4 node;  // Its corner and width in tiles, and its tile's index.
in float apron;  // 1 where it lies level, just over the sea, to show land that the mesh sinks.

out vec3 position;
flat out int tile_index;

const float MORPH_START = 0.72;
const float MORPH_END = 0.98;
const float APRON_CLEARANCE = 1e-5;  // Of its range: enough for the depth buffer to tell.

// In tiles, as ocean/render/terrain/cdlod.py measures it.
float distance_to(vec4 tile, vec2 place) {
    float above = max(camera_height - tile.w, 0.0);
    return length(vec3(tile.xy + (place - 0.5) * tile.z, above)) / tile.z;
}

// Steep ground is cut into crags, by no more than the heightmap leaves in doubt. `place` and
// `level` are in its texels.
float carved(vec4 heightmap, vec2 place, float level, float texel, float summit) {
    const float PATTERN_WIDTH = 48.0;
    level += log2(float(PATTERN_TEXELS) / PATTERN_WIDTH);
    float crag = textureLod(land_patterns, vec3(place / PATTERN_WIDTH, LAND_PATTERN_ROCK), level).x;
    float steepness = length(heightmap.yz);
    float depth = min(texel * steepness, min(DEEPEST_CRAG_M, 0.3 * (summit - heightmap.x)));
    return max(depth, 0.0) * smoothstep(0.7, 1.2, steepness) * saturate(0.4 - 0.3 * crag);
}

void main() {
#if HAS_LAND
    tile_index = int(node.w);
    vec4 tile = tile_places[tile_index];
    ivec2 vertex = ivec2(gl_VertexID % PATCH_VERTICES, gl_VertexID / PATCH_VERTICES);
    float cell = node.z / float(PATCH_CELLS);
    vec2 place = node.xy + vec2(vertex) * cell;
    float through_range = distance_to(tile, place) / (2.0 * split_range * node.z);
    float morphed = smoothstep(MORPH_START, MORPH_END, through_range);
    place -= vec2(vertex & vertex_stride) * cell * morphed;

    // The level depends on the place alone, so patches agree along their edges.
    float texels = float(textureSize(heightmaps, 0).x);
    float spacing = texels * distance_to(tile, place) / (split_range * float(PATCH_CELLS));
    spacing *= float(vertex_stride);
    float level = log2(spacing + 1e-6) - 1.0;
    vec2 spot = tile.xy + (place - 0.5) * tile.z;
    vec4 heightmap = heightmap_at(tile_index, spot, exp2(level) * tile.z / texels);
    float height = heightmap.x - carved(heightmap, place * texels, level, tile.z / texels, tile.w);
    float cell_width = max(spacing * tile.z / texels, FINEST_CELL_M * float(vertex_stride));
    height += strata_at(site_on(heightmap, tile_index, spot, 0.6 * cell_width)).rise;
    height = mix(height, APRON_CLEARANCE * length(vec3(spot, camera_height)), apron);
    position = vec3(spot, height).xzy;
    gl_Position = project(position);
#endif
}

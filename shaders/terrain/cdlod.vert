// One patch of an island. Toward the far end of its range, every other vertex slides onto its
// neighbour, so it has become the next coarser level by the time that it meets it.

#include "core/view.glsl"
#include "terrain/ground.glsl"

#pragma from ocean.render.core.patch_mesh import PATCH_CELLS, PATCH_VERTICES

uniform float split_range;  // A patch is split within this many of its own widths.
uniform int vertex_stride;  // 2 where every other vertex is left out.

in vec4 node;  // Its corner and width in tiles, and its island.

out vec3 position;
flat out int island;

const float MORPH_START = 0.72;
const float MORPH_END = 0.98;

// In tiles, as ocean/render/terrain/cdlod.py measures it.
float distance_to(vec4 tile, vec2 place) {
    float above = max(camera_height - tile.w, 0.0);
    return length(vec3(tile.xy + (place - 0.5) * tile.z, above)) / tile.z;
}

void main() {
#if HAS_ISLANDS
    island = int(node.w);
    vec4 tile = island_places[island];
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
    float height = textureLod(heightmaps, vec3(place, island), log2(spacing + 1e-6) - 1.0).x;
    position = vec3(tile.xy + (place - 0.5) * tile.z, height).xzy;
    gl_Position = project(position);
#endif
}

// How freely water moves from each cell to its neighbours: `basin_faces` in ripples/basin.glsl.

#include "lattice/kernel.glsl"
#include "ripples/basin.glsl"

vec4 value_at(ivec2 cell) {
    vec4 own = fetch(basin_cells, cell);
    // Both cells see the same face, so what one gives the other gets.
    vec4 faces = min(channel(neighbours(basin_cells, cell), 0), own.x);
    return vec4(own.z > 0.0 ? -own.z : faces.x, faces.yzw);
}

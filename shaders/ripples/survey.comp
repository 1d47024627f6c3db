// Finds the walls, paddles and shores in a patch: `basin_cells` in ripples/basin.glsl.

#include "land/ground.glsl"
#include "lattice/kernel.glsl"
#include "ripples/basin.glsl"

// Two texels a row: its bounds along and across, in cells from the patch's centre; then the unit
// vector along it, and its paddle's number, or 0 for a wall.
uniform sampler2D slabs;
uniform int slab_count;
uniform float cell_size;      // m
uniform float fastest_depth;  // Where speed follows depth, that of the open sea. Else 0.

const float WIDE_OPEN = 6e4;  // cells. A half float holds it.

// In cells, and negative inside.
float distance_to_slab(vec2 place, vec4 bounds, vec2 along) {
    vec2 local = vec2(dot(place, along), dot(place, vec2(-along.y, along.x)));
    vec2 outside = max(bounds.xy - local, local - bounds.zw);
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0);
}

// The conductance over the seabed, and the distance to the shore that its slope points to.
vec2 over_seabed(vec2 place) {
#if ISLANDS > 0
    float depth = -ground_height(place * cell_size);
    vec2 beside = vec2(
        ground_height((place + EAST) * cell_size),
        ground_height((place + SOUTH) * cell_size)
    );
    float conductance = fastest_depth > 0.0 ? min(depth / fastest_depth, 1.0) : 1.0;
    return vec2(conductance, depth / max(length(beside + depth), 1e-9));
#else
    return vec2(1.0, WIDE_OPEN);
#endif
}

vec4 value_at(ivec2 cell) {
    // The margin carries on whatever is at the patch's edge, or rings would slip around a wall.
    ivec2 within = clamp(cell, margin, lattice_side - margin - 1);
    vec2 place = vec2(within) + 0.5 - float(lattice_side) / 2.0;
    vec2 seabed = over_seabed(place);
    float clearance = min(seabed.y, WIDE_OPEN);
    float to_paddles = WIDE_OPEN;
    float paddle = 0.0;
    for (int i = 0; i < slab_count; i++) {
        vec4 kind = texelFetch(slabs, ivec2(1, i), 0);
        float away = distance_to_slab(place, texelFetch(slabs, ivec2(0, i), 0), kind.xy);
        if (kind.z == 0.0) {
            clearance = min(clearance, away);
        } else if (away < to_paddles) {
            to_paddles = away;
            paddle = away <= 0.0 ? kind.z : 0.0;
        }
    }
    if (clearance <= 0.0) {
        return vec4(0.0);
    }
    clearance = min(clearance, to_paddles);
#if !WRAPS
    vec2 to_rim = vec2(min(cell, lattice_side - 1 - cell)) + 0.5;
    clearance = min(clearance, min(to_rim.x, to_rim.y));
#endif
    return vec4(seabed.x, max(clearance, 0.0), paddle, 0.0);
}

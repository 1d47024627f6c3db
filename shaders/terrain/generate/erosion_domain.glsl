// Erosion runs on the middle of an island's tile, since the rest is all under water.

#pragma from ocean.world.island_erosion import WORN_SHARE

uniform sampler2D shape;
uniform float summit_tiles;  // The summit's height over the tile's width.
uniform float shape_summit;  // The shape's greatest height.

// Cells of height for a unit of the shape's.
float cells_per_unit(int grid_side) {
    return summit_tiles * float(grid_side) / WORN_SHARE / shape_summit;
}

// The shape as finely as the grid holds it, at a place on the grid from 0 to 1.
float coarse_shape(vec2 place) {
    vec2 reach = 0.5 / vec2(textureSize(shape, 0));
    float total = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 offset = reach * (2.0 * vec2(i & 1, i >> 1) - 1.0);
        total += textureLod(shape, 0.5 + (place - 0.5) * WORN_SHARE + offset, 0.0).x;
    }
    return total / 4.0;
}

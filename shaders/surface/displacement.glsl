// Where everything together moves a point of the grid: waves, formulas, ripples and wakes.

#include "core/wake_map.glsl"
#include "surface/formula.glsl"
#include "surface/layers.glsl"
#include "surface/ripple_displacement.glsl"

vec3 sea_displacement(vec2 rest, float cell_size, int smooth_cascades) {
    Shoal shoal = shoal_at(rest);
    vec3 total = layer_displacement(rest, shoal, cell_size, smooth_cascades);
    total.y += formulas_at(rest, cell_size, shoal.depth).x;
    return total + ripple_displacement(rest, cell_size);
}

vec3 wave_displacement(vec2 rest, float cell_size) {
    return sea_displacement(rest, cell_size, MAX_CASCADES) + wake_displacement(rest, cell_size);
}

// For something as soft as a sprite of spray, which shows no crease and no wake.
vec3 rough_displacement(vec2 rest, float size) {
    return sea_displacement(rest, size, 0);
}

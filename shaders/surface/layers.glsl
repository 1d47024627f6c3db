// Where trains and cascades move a point of the grid. Waves too short for its cells are left out,
// or the surface would swim as the grid slides through them.

#include "lib/math.glsl"
#include "surface/breakers.glsl"
#include "surface/waves.glsl"

#pragma from ocean.render.surface.waves import MESH_FADE_OCTAVES
#pragma switch(MOST_DISPLACED)  // At least `displaced_cascades`.

// (dx, height, dz), for the cascades that this view's cells resolve.
uniform sampler2DArray displacement_tiles;
uniform int displaced_cascades;

// Filtering a mip level blurs over about two of its texels, so take one finer than the cell.
const float MIP_BIAS = -0.5;

vec3 train_displacement(Train train, vec2 rest) {
    vec2 wave = phasor(dot(train.cycles_per_metre, rest) + train.phase);
    vec2 sideways = -train.orbit * wave.y * train.cycles_per_metre * train.wavelength;
    return vec3(sideways.x, train.amplitude * wave.x, sideways.y);
}

// A cubic B-spline from four linear reads (Sigg and Hadwiger 2005). Near the camera a texel spans
// many cells, and linear filtering alone would show its edges as creases.
vec3 smooth_sample(vec2 coordinates, float layer, float level) {
    vec2 position = coordinates * TILE_TEXELS - 0.5;
    vec2 cell = floor(position);
    vec2 f = position - cell;
    vec2 g = 1.0 - f;
    vec2 weight0 = g * g * g / 6.0;
    vec2 weight1 = 2.0 / 3.0 - f * f * (1.0 - f / 2.0);
    vec2 weight3 = f * f * f / 6.0;
    vec2 low_weight = weight0 + weight1;
    vec2 low = (cell + 0.5 - weight0 / low_weight) / TILE_TEXELS;
    vec2 high = (cell + 1.5 + weight3 / (1.0 - low_weight)) / TILE_TEXELS;

    vec3 low_low = textureLod(displacement_tiles, vec3(low, layer), level).xyz;
    vec3 high_low = textureLod(displacement_tiles, vec3(high.x, low.y, layer), level).xyz;
    vec3 low_high = textureLod(displacement_tiles, vec3(low.x, high.y, layer), level).xyz;
    vec3 high_high = textureLod(displacement_tiles, vec3(high, layer), level).xyz;
    vec3 low_row = mix(high_low, low_low, low_weight.x);
    vec3 high_row = mix(high_high, low_high, low_weight.x);
    return mix(high_row, low_row, low_weight.y);
}

vec3 trains_displacement(vec2 rest, Shoal shoal, float cell_size) {
    vec3 total = vec3(0.0);
#if HAS_TRAINS
    for (int i = 0; i < train_count; i++) {
        float weight = train_weight(trains[i], cell_size);
        weight *= left_by_shore(shoal, -1 - i, trains[i].height);
        total += weight * train_displacement(trains[i], rest);
    }
#endif
    return total;
}

// (dx, height, dz) at a rest position, for cells of the given size.
// Only the first `smooth_cascades` are read with a spline.
vec3 layer_displacement(vec2 rest, Shoal shoal, float cell_size, int smooth_cascades) {
    vec3 total = breaker_displacement(shoal, cell_size);
    total += trains_displacement(rest, shoal, cell_size);
#if MOST_DISPLACED > 0
    float log2_cell = log2(cell_size);
    for (int i = 0; i < MOST_DISPLACED; i++) {
        Cascade cascade = cascade_at(i);
        float weight = cascade_weight(cascade, log2_cell + MESH_FADE_OCTAVES);
        weight *= float(i < displaced_cascades) * left_by_shore(shoal, i, cascade.height);
        vec2 coordinates = tile_coordinates(cascade.transform, rest);
        float level = mip_level(cascade, log2_cell) + MIP_BIAS;
        // Only the reads are in the branch, where a software driver is slow to load uniforms.
        {
            vec3 motion = i < smooth_cascades
                ? smooth_sample(coordinates, float(i), level)
                : textureLod(displacement_tiles, vec3(coordinates, i), level).xyz;
            total += weight * motion;
        }
    }
#endif
    return total;
}

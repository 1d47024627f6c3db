// The state that erosion starts from: dry land.

#include "land/weathering.glsl"
#include "lattice/kernel.glsl"

vec4 value_at(ivec2 cell) {
    float height = coarse_shape((vec2(cell) + 0.5) / vec2(target_size));
    return vec4(height * cells_per_unit(target_size.x), 0.0, 0.0, 0.0);
}

// The `normal` and `foam` passes.

#include "water/white_water.glsl"

out vec4 normal_and_foam;

void main() {
    WaterSample water = sample_water(false);
    normal_and_foam = vec4(normal_of(water.slopes.mean), foam_at(water).cover);
}

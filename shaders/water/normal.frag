// The `normal` pass.

#include "water/sample.glsl"

out vec4 normal;

void main() {
    normal = vec4(normal_of(sample_water().slopes.mean), 0.0);
}

// The share of sunlight that gets through the clouds, by where it leaves their base.

#include "clouds/density.glsl"
#include "lattice/kernel.glsl"

const int STEPS = 20;
const float LONGEST_PATH = 9.0;  // thicknesses
const float FORWARD_SHARE = 0.5;  // Of what a cloud scatters, which carries on as if it had not.

vec4 value_at(ivec2 cell) {
    float rise = sqrt(square(max(sun_direction.y, 0.0)) + 2.0 * cloud_base / PLANET_RADIUS);
    float span = min(1.0 / rise, LONGEST_PATH) / float(STEPS);
    vec3 to_sun = vec3(sun_direction.x, rise, sun_direction.z);
    vec3 stride = cloud_stride(to_sun) * cloud_thickness * span;
    vec3 first = vec3((vec2(cell) + 0.5) / vec2(target_size), 0.0);
    float total = 0.0;
    for (int i = 0; i < STEPS; i++) {
        total += max(cloud_inside(first + stride * (float(i) + 0.5), 1.0).x, 0.0);
    }
    float gaps = 1.0 - smoothstep(0.92, 1.0, cloud_cover);
    return gaps * vec4(exp(-(1.0 - FORWARD_SHARE) * OPTICAL_DEPTH * span * total));
}

// The share of sunlight that one layer of clouds leaves to each place on the sea.

#include "sky/cloud_sight.glsl"

uniform ivec2 target_size;
uniform float map_width;  // m

out vec4 passed;

const int STEPS = 14;
const float LONGEST_SHADOW = 12.0;  // thicknesses
const float FORWARD_SHARE = 0.5;  // Of what a cloud scatters, which carries on as if it had not.
const float SOFTEST_EDGE = 0.15;  // thicknesses. A step is too long to find a crisper one.

void main() {
    vec2 on_sea = (gl_FragCoord.xy / vec2(target_size) - 0.5) * map_width;
    CloudRay sunward = toward_sun_from(vec3(on_sea.x, 0.0, on_sea.y));
    float log2_blur = log2(map_width / float(target_size.x)) - log2_cloud_tile;
#if IS_STRATIFORM
    float range = range_to(sunward, cloud_base);
    vec2 entry = tile_coordinates(cloud_transform, position_along(sunward, range).xz);
    float depth = stratiform_depth(entry, log2_blur) * inversesqrt(rise_along(sunward, range));
#else
    sunward.farthest = range_to(sunward, cloud_base) + LONGEST_SHADOW * cloud_thickness;
    Crossing crossing = crossing_of(sunward, cloudy_stretch(sunward));
    float span = crossing.path / float(STEPS);
    float depth = 0.0;
    for (int i = 0; i < STEPS; i++) {
        vec3 place = place_along(crossing, span * (float(i) + 0.5));
        Within cloud = cloud_at(place, log2_blur);
        depth += saturate(cloud.inside / max(edge_of(cloud), SOFTEST_EDGE));
    }
    depth *= cloud_optical_depth * span;
#endif
    float gaps = 1.0 - smoothstep(0.88, 0.98, cloud_cover);
    passed = vec4(gaps * exp(-(1.0 - FORWARD_SHARE) * depth));
}

// Shades what a camera under water sees where it meets no surface: the deep, or a level seabed.

#include "core/wake_map.glsl"
#include "sea/shoaling.glsl"
#include "sky/cloud_shadow.glsl"
#include "water/seabed.glsl"
#include "water/underwater_fog.glsl"

uniform float sample_weight;

out vec4 radiance;

const float OUT_OF_SIGHT_M = 1e4;

void main() {
    vec3 ray = normalize(ray_through(gl_FragCoord.xy));
    vec3 bed_light = vec3(0.0);
    float range = OUT_OF_SIGHT_M;
#if HAS_SEABED
    float sin_depression = max(-ray.y, 1e-6);
    range = clamp((camera_height + seabed_depth) / sin_depression, 0.0, OUT_OF_SIGHT_M);
    vec3 bed = vec3(0.0, camera_height, 0.0) + ray * range;
    float footprint = range / focal_length * inversesqrt(sin_depression);
    float sun_visibility = cloud_shadow(bed) * object_shadow(sunlight_entry(bed), sun_direction);
    bed_light = seabed_light(bed, seabed_depth, footprint, sun_visibility);
#endif
    radiance = vec4(sample_weight * underwater_fog(bed_light, ray, range), 1.0);
}

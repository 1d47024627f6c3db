// Shades what a camera under water sees where it meets no surface: the deep, or a level seabed.

#include "core/wake_map.glsl"
#include "surface/shoaling.glsl"
#include "sky/cloud_shadow.glsl"
#include "water/seabed.glsl"
#include "water/underwater_fog.glsl"

uniform float sample_weight;

out vec4 radiance;

const float OUT_OF_SIGHT_M = 1e4;
const vec2 RELIEF_M = vec2(-0.3, 1.1);  // From the deepest hollow to the highest reef.
const int RELIEF_STEPS = 12;

// Dunes and reefs stand on the level bed. They shrink so as never to reach the camera.
float range_to_relief(vec3 ray, float level_range, float sin_depression) {
    float clearance = max(camera_height + seabed_depth, 1e-3);
    float scale = min(0.8 * min(clearance, seabed_depth / 2.0) / RELIEF_M.y, 1.0);
    vec2 ranges = level_range * (1.0 - scale * RELIEF_M.yx / clearance);
    float stride = (ranges.y - ranges.x) / float(RELIEF_STEPS);
    float footprint = 1.5 * stride;
    float range = ranges.x;
    float last = 0.3 * scale;
    float over = last;
    int steps = RELIEF_STEPS;
    do {
        range += stride;
        last = over;
        float height = scale * bed_height(ray.xz * range, seabed_depth, footprint);
        over = clearance * (1.0 - range / max(level_range, 1e-6)) - height;
    } while (over > 0.0 && --steps > 0);
    return range - stride * saturate(-over / max(last - over, 1e-6));
}

void main() {
    vec3 ray = normalize(ray_through(gl_FragCoord.xy));
    vec3 bed_light = vec3(0.0);
    float range = OUT_OF_SIGHT_M;
#if HAS_SEABED
    float sin_depression = max(-ray.y, 1e-6);
    range = clamp((camera_height + seabed_depth) / sin_depression, 0.0, OUT_OF_SIGHT_M);
    range = range_to_relief(ray, range, sin_depression);
    vec3 bed = vec3(0.0, camera_height, 0.0) + ray * range;
    float footprint = range / focal_length * inversesqrt(sin_depression);
    float sun_visibility = cloud_shadow(bed) * object_shadow(sunlight_entry(bed), sun_direction);
    bed_light = seabed_light(bed, max(-bed.y, 0.0), footprint, sun_visibility);
#endif
    radiance = sample_weight * vec4(underwater_fog(bed_light, ray, range), 1.0);
}

// Follows a ray through the clouds. It finds their opacity by steps, and then lights them once,
// at the mean place where the ray was stopped.

#include "clouds/density.glsl"
#include "sky/light.glsl"
#include "sky/panorama.glsl"

const float LONGEST_PATH = 9.0;  // thicknesses
const float RAGGEDNESS = 0.0007;  // tiles
const float FARTHEST = 42.0;  // bases
const float BLUR_SHARE = 0.008;  // Of a path. It hides the steps, and is alike at every quality.
const int SUN_STEPS = 4;
const float SEA_BOUNCE = 0.12;

float optical_depth_to_sun(vec3 place, float level) {
    vec3 stride = cloud_stride(sun_direction) * cloud_thickness;
    float total = 0.0;
    float travelled = 0.0;
    for (int i = 0; i < SUN_STEPS; i++) {
        float span = 0.07 * pow(2.4, float(i));
        vec3 there = place + stride * (travelled + span / 2.0);
        total += span * clamp(cloud_inside(there, level + 0.5 * float(i)).x + 0.015, 0.0, 0.25);
        travelled += span;
    }
    return OPTICAL_DEPTH * total;
}

vec3 cloud_light(vec3 place, vec3 ray, vec3 sunlight, float opacity, float level) {
    float depth = optical_depth_to_sun(place, level);
    float cosine = dot(ray, sun_direction);
    // Light that was scattered once makes silver linings, and what was scattered often, the body.
    float lining = henyey_greenstein(cosine, 0.72) * exp(-0.7 * depth) * (1.0 - 0.7 * opacity);
    float body = (0.22 + 0.35 * henyey_greenstein(cosine, 0.3)) / (1.0 + 0.55 * depth);
    float overhead = max(cloud_inside(place, level + 1.0).y - place.z, 0.0);
    float open = 1.0 / (1.0 + overhead * (0.9 + 0.9 * overhead));
    vec3 daylight = sky_irradiance * (0.5 + 0.7 * cloud_veil()) * (open + SEA_BOUNCE) / PI;
    return sunlight * (lining + body * open * (1.0 - 0.85 * cloud_veil())) + daylight;
}

// The share of light that crosses the air between two heights, over a range.
vec3 air_passes(float from, float to, float range) {
    vec2 heights = vec2(RAYLEIGH_HEIGHT, haze_height);
    vec2 between = max(abs(to - from) / heights, 1e-2);
    vec2 density = exp(-max(min(from, to), 0.0) / heights) * (1.0 - exp(-between)) / between;
    vec3 extinction = RAYLEIGH_SCATTERING * density.x + HAZE_TINT * haze_extinction * density.y;
    return exp(-range * extinction);
}

// Their light, and in alpha the share that gets through. `air` is the light of the air along the
// ray, and `spread` the angle between neighbouring rays.
vec4 march_clouds(float altitude, vec3 ray, vec3 air, int steps, float spread) {
    vec2 bounds = vec2(cloud_base, cloud_base + cloud_thickness) - altitude;
    bounds = vec2(range_to_height(bounds.x, ray.y), range_to_height(bounds.y, ray.y));
    float start = max(min(bounds.x, bounds.y), 0.0);
    float path = min(max(bounds.x, bounds.y) - start, LONGEST_PATH * cloud_thickness);
    if (path <= 0.0) {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    float rise = ray.y + (ray.y < 0.0 ? 0.0 : start / PLANET_RADIUS);
    float first_height = (altitude + start * (ray.y + rise) / 2.0 - cloud_base) / cloud_thickness;
    vec3 first = vec3(tile_coordinates(cloud_placement, ray.xz * start), first_height);
    float span = path / float(steps);
    vec3 stride = cloud_stride(vec3(ray.x, rise, ray.z)) * span;
    float level = log2(max(spread * start, BLUR_SHARE * path) + 1.0) - log2_cloud_texel;

    // Ragged edges, and steps that do not line up in slices.
    vec2 low_in_layer = first.xy + 0.25 * stride.xy * float(steps);
    vec4 rag = textureLod(cloud_tile, 5.0 * low_in_layer, level + 2.0);
    first += stride * (0.25 * rag.y - 0.3) + RAGGEDNESS * vec3(rag.zw, 0.0);

    float passed = 1.0;
    float stopped_at = 0.0;
    float last = cloud_inside(first, level).x;
    for (int i = 0; i < steps && passed > 0.004; i++) {
        float next = cloud_inside(first + stride * float(i + 1), level).x;
        float depth = OPTICAL_DEPTH * span / cloud_thickness * mean_positive(last, next);
        float stopped = passed * (1.0 - exp(-depth));
        // Between where the step enters the cloud and its end, the nearer the denser it is.
        float entry = last < 0.0 ? saturate(last / min(last - next, -1e-6)) : 0.0;
        stopped_at += stopped * (float(i) + mix(entry, 1.0, inversesqrt(2.5 + depth)));
        passed -= stopped;
        last = next;
    }
    float opacity = saturate((1.0 - passed) / 0.996);
    stopped_at /= max(1.0 - passed, 1e-6);

    vec3 place = first + stride * stopped_at;
    float range = start + span * stopped_at;
    // The farthest are too small for a pixel, and would only sparkle.
    opacity *= exp(-square(range / (FARTHEST * cloud_base + 6.0 * altitude)));
    float height = cloud_base + cloud_thickness * saturate(place.z);
    vec3 sunlight = sunlight_at(height, sun_rise_along(altitude, ray, sun_direction, range));
    vec3 light = cloud_light(place, ray, sunlight, opacity, level);
    return vec4(opacity * mix(air, light, air_passes(altitude, height, range)), 1.0 - opacity);
}

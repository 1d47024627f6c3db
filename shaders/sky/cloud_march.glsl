// Follows a ray through the clouds. It finds their opacity by steps, and then lights them once,
// at the mean place where the ray was stopped.

#include "core/light.glsl"
#include "sky/cloud_density.glsl"
#include "sky/sky_view.glsl"

const float LONGEST_PATH = 9.0;  // thicknesses
const float RAGGEDNESS = 0.0007;  // tiles
const float FARTHEST = 117.0;  // thicknesses
const float ENDLESS = 1e9;  // m
const float BLUR_SHARE = 0.008;  // Of a path. It hides the steps, and is alike at every quality.
// `cloud_inside` seldom grows faster than this along a ray, so clear air can be leapt over.
const float STEEPEST = 3.0;
const int SUN_STEPS = 4;
const float SEA_BOUNCE = 0.12;
const float FIRST_SUN_STEP = IS_BANK != 0 ? 0.035 : 0.07;  // thicknesses
const float SUN_STEP_GROWTH = 2.4;
const float LINING_ASYMMETRY = 0.72;  // Of the phase function for single scattering.
const float BODY_ISOTROPIC = 0.22;  // Multiple scattering has an even part and a forward lobe.
const float BODY_FORWARD = 0.35;
const float BODY_ASYMMETRY = 0.3;
const float BODY_FALL_OFF = 0.55;  // For each unit of optical depth toward the sun.
const float OVERCAST_SHADE = 0.85;  // The share of multiple scattering that an overcast takes.
const float LEAST_TRANSMITTANCE = 0.004;  // The march stops here, and counts the cloud as opaque.

float optical_depth_to_sun(vec3 place, float level) {
    vec3 stride = cloud_stride(sun_direction) * cloud_thickness;
    float total = 0.0;
    float travelled = 0.0;
    for (int i = 0; i < SUN_STEPS; i++) {
        float span = FIRST_SUN_STEP * pow(SUN_STEP_GROWTH, float(i));
        vec3 there = place + stride * (travelled + span / 2.0);
        total += span * clamp(cloud_inside(there, level + 0.5 * float(i)).x + 0.015, 0.0, 0.25);
        travelled += span;
    }
    return (IS_BANK != 0 ? 0.5 : 1.0) * OPTICAL_DEPTH * total;
}

vec3 cloud_light(vec3 place, vec3 ray, vec3 sunlight, float opacity, float level) {
    float depth = optical_depth_to_sun(place, level);
    float cosine = dot(ray, sun_direction);
    // Light that was scattered once makes silver linings, and what was scattered often, the body.
    float lining = henyey_greenstein(cosine, LINING_ASYMMETRY) * exp(-0.7 * depth)
                 * (1.0 - 0.7 * opacity);
    float body = (BODY_ISOTROPIC + BODY_FORWARD * henyey_greenstein(cosine, BODY_ASYMMETRY))
               / (1.0 + BODY_FALL_OFF * depth);
    float overhead = max(cloud_inside(place, level + 1.0).y - place.z, 0.0);
    float open = 1.0 / (1.0 + overhead * (0.9 + 0.9 * overhead));
    vec3 daylight = sky_irradiance * (0.5 + 0.7 * cloud_veil()) * (open + SEA_BOUNCE) / PI;
    return sunlight * (lining + body * open * (1.0 - OVERCAST_SHADE * cloud_veil())) + daylight;
}

// The share of light that crosses the air between two heights, over a range.
vec3 air_passes(float from, float to, float range) {
    return exp(-range * air_extinction(from, to));
}

struct CloudRay {
    float altitude;
    vec3 ray;
    float farthest;  // Where it meets something.
    float spread;    // The angle to the next ray.
};

// The ranges between which a ray might be in cloud.
vec2 cloudy_stretch(CloudRay sight) {
    vec2 bounds = vec2(cloud_base, cloud_base + cloud_thickness) - sight.altitude;
    bounds = vec2(range_to_height(bounds.x, sight.ray.y), range_to_height(bounds.y, sight.ray.y));
    vec2 stretch = vec2(max(min(bounds.x, bounds.y), 0.0), max(bounds.x, bounds.y));
#if IS_BANK && HAS_BANKS
    float level = max(dot(sight.ray.xz, sight.ray.xz), 1e-9);
    float nearest = dot(bank_places[bank].xy, sight.ray.xz) / level;
    vec2 miss = bank_places[bank].xy - nearest * sight.ray.xz;
    float within = square(0.44 * BANK_SPAN_RADII * bank_places[bank].w) - dot(miss, miss);
    float half_chord = sqrt(max(within, 0.0) / level);
    stretch = vec2(max(stretch.x, nearest - half_chord), min(stretch.y, nearest + half_chord));
#endif
    stretch.y = min(stretch.y, stretch.x + LONGEST_PATH * cloud_thickness);
    return vec2(stretch.x, min(stretch.y, sight.farthest));
}

// The opacity along steps of that optical depth, and the mean step at which light was stopped.
vec2 opacity_along(vec3 first, vec3 stride, int steps, float step_depth, float level) {
    float passed = 1.0;
    float stopped_at = 0.0;
    float last = cloud_inside(first, level).x;
    float most_a_step = STEEPEST * step_depth / OPTICAL_DEPTH;
    float taken = 0.0;
    do {
        float leap = min(1.0 + max(floor(-last / most_a_step), 0.0), float(steps) - taken);
        float next = cloud_inside(first + stride * (taken + leap), level).x;
        float depth = leap * step_depth * mean_positive(last, next);
        float stopped = passed * (1.0 - exp(-depth));
        // Between where the step enters the cloud and its end, the nearer the denser it is.
        float entry = last < 0.0 ? saturate(last / min(last - next, -1e-6)) : 0.0;
        stopped_at += stopped * (taken + leap * mix(entry, 1.0, inversesqrt(2.5 + depth)));
        passed -= stopped;
        taken += leap;
        last = next;
    } while (taken < float(steps) && passed > LEAST_TRANSMITTANCE);
    return vec2(saturate((1.0 - passed) / 0.996), stopped_at / max(1.0 - passed, 1e-6));
}

vec4 march_stretch(CloudRay sight, vec2 stretch, sampler2D sky_view, int steps) {
    vec3 ray = sight.ray;
    float sin_elevation = ray.y + (ray.y < 0.0 ? 0.0 : stretch.x / PLANET_RADIUS);
    float above_base = sight.altitude + stretch.x * (ray.y + sin_elevation) / 2.0 - cloud_base;
    vec2 entry = tile_coordinates(cloud_transform, ray.xz * stretch.x);
    vec3 first = vec3(entry, above_base / cloud_thickness);
    float path = stretch.y - stretch.x;
    float span = path / float(steps);
    vec3 stride = cloud_stride(vec3(ray.x, sin_elevation, ray.z)) * span;
    float blur = BLUR_SHARE * (IS_BANK != 0 ? 0.2 * cloud_thickness : path);
    float level = log2(max(sight.spread * stretch.x, blur) + 1.0) - log2_cloud_texel;

    // Ragged edges, and steps that do not line up in slices.
    vec2 low_in_layer = first.xy + 0.25 * stride.xy * float(steps);
    vec4 jitter = textureLod(cloud_noise, 5.0 * low_in_layer, level + 2.0);
    first += stride * (0.25 * jitter.y - 0.3)
           + RAGGEDNESS * vec3(jitter.zw, 0.0) * float(IS_BANK == 0);
    vec2 found = opacity_along(first, stride, steps, OPTICAL_DEPTH * span / cloud_thickness, level);

    vec3 place = first + stride * found.y;
    float range = stretch.x + span * found.y;
    // The farthest are too small for a pixel, and would only sparkle.
    float fading = range / (FARTHEST * cloud_thickness + 6.0 * abs(sight.altitude));
    float opacity = found.x * exp(-square(fading));
    float height = cloud_base + cloud_thickness * saturate(place.z);
    float sun_sin_elevation = sun_sin_elevation_along(sight.altitude, ray, sun_direction, range);
    vec3 sunlight = sunlight_at(height, sun_sin_elevation);
    vec3 light = cloud_light(place, ray, sunlight, opacity, level);
    light = mix(read_sky_view(sky_view, ray), light, air_passes(sight.altitude, height, range));
    return vec4(min(opacity * pre_exposure * light, 6e4), 1.0 - opacity);
}

// The clouds' light times `pre_exposure`, and in alpha their transmittance.
vec4 march_clouds(CloudRay sight, sampler2D sky_view, int steps) {
    vec2 stretch = cloudy_stretch(sight);
    vec4 cloud = vec4(0.0, 0.0, 0.0, 1.0);
    if (stretch.y > stretch.x) {
        cloud = march_stretch(sight, stretch, sky_view, steps);
    }
    return cloud;
}

// The shadows that a slab of cumuli casts in the air.

#include "sky/cloud_sight.glsl"

uniform ivec2 haze_steps;  // Along the eye's ray, and from each place there toward the sun.

// A shadow's edge is spread over this many thicknesses, and more for a longer step, or each step
// would show a copy of the cloud.
const vec2 SHADOW_SOFTNESS = vec2(0.05, 0.35);
const float STEP_SOFTNESS = 0.4;
const float MAP_BLUR = 1.5;  // thicknesses, over the number of steps.
// Of that spread: how far inside its outline a cloud is opaque. A bank's towers are narrow.
const float OPAQUE_INSIDE = IS_BANK != 0 ? 0.3 : 1.3;

// The share of the sunlight that the slab leaves to a position. Billows are too small to count.
float sun_past_slab(vec3 position, float blur_m) {
    CloudRay sunward = toward_sun_from(position);
    Crossing crossing = crossing_of(sunward, cloudy_stretch(sunward));
    // All rays read one level of the map, since a change of level would show as a line in the sky.
    float log2_blur = log2(MAP_BLUR * cloud_thickness / float(haze_steps.x)) - log2_cloud_tile;
    float softness = SHADOW_SOFTNESS.x + STEP_SOFTNESS * blur_m / cloud_thickness;
    softness = min(softness, SHADOW_SOFTNESS.y);
    float lit = 1.0;
    int i = 0;
    do {
        // The steps crowd toward the base, where clouds are widest.
        vec2 ends = vec2(i, i + 1) / float(haze_steps.y);
        ends *= IS_BANK != 0 ? vec2(1.0) : 0.6 * ends;
        vec3 place = place_along(crossing, crossing.path * mix(ends.x, ends.y, 0.4));
        float inside = inside_column(column_at(place, log2_blur), place.z, 0.0);
        lit *= 1.0 - smoothstep(-softness, OPAQUE_INSIDE * softness, inside);
    } while (++i < haze_steps.y);
    return mix(1.0, lit, saturate(2.0 * crossing.path));
}

// The share of the haze along a ray that is in shadow. Each step stands for as much of its light.
float shaded_haze(CloudRay sight, float range, float extinction) {
    float opacity = 1.0 - exp(-extinction * range);
    float shaded = 0.0, crosswise = length(cross(sight.ray, sun_direction)) + 1e-3;
    int i = 0;
    do {
        float passed = 1.0 - opacity * (float(i) + 0.5) / float(haze_steps.x);
        float stride = opacity / (float(haze_steps.x) * extinction * passed);
        float lit = sun_past_slab(position_along(sight, -log(passed) / extinction), 0.5 * stride);
        // A bank has one shadow, which fills only part of a long step across it.
        float filled = IS_BANK != 0 ? saturate(0.6 * cloud_thickness / (stride * crosswise)) : 1.0;
        shaded += filled * (1.0 - lit);
    } while (++i < haze_steps.x);
    return shaded / float(haze_steps.x);
}

// The seabed: rippled sand, with patches of rock and weed.

#include "core/noise.glsl"
#include "water/caustics.glsl"

#pragma switch(HAS_SEABED)  // Whether any bed is shallow enough to be seen.

uniform float seabed_sight;  // m. A deeper bed does not show.

const vec3 BED_SAND = vec3(0.5, 0.45, 0.34);
const vec3 BED_WEED = vec3(0.05, 0.065, 0.035);
const float SAND_RIPPLES = 16.0;  // Across a tile of the fine noise.
const float WEED_RAGGEDNESS = 0.22;
const float WEED_THRESHOLD = 0.75;  // In deviations of the coarse noise.
const float SCOUR_DEPTH_M = 2.0;
const float RIPPLE_CONTRAST = 0.45;

vec3 seabed_albedo(vec2 place, float depth, float footprint) {
    vec4 patches = world_noise(coarse_noise_transform, place, footprint);
    vec4 grain = world_noise(fine_noise_transform, place, footprint);
    // Surf keeps the shallowest water clean.
    float scoured = SCOUR_DEPTH_M / (0.5 + depth);
    float weedy = patches.x + WEED_RAGGEDNESS * grain.x - WEED_THRESHOLD - scoured;
    float turns = SAND_RIPPLES * tile_coordinates(fine_noise_transform, place).x + 0.16 * grain.w;
    float tiles_a_metre = length(fine_noise_transform[0].xy);
    float resolved = saturate(1.0 - 3.0 * SAND_RIPPLES * footprint * tiles_a_metre);
    float ripple = resolved * (abs(fract(turns + patches.w) - 0.5) - 0.25);
    vec3 sand = BED_SAND * (1.0 + RIPPLE_CONTRAST * ripple + 0.04 * patches.w + 0.02 * grain.y);
    vec3 weed = BED_WEED * max(1.0 + 0.35 * grain.y + 0.3 * grain.w, 0.2);
    return mix(sand, weed, smoothstep(-0.15, 0.25, weedy));
}

// Where the sunlight that reaches a point came through the still surface.
vec3 sunlight_entry(vec3 position) {
    return position - sun_under_water * position.y / sun_under_water.y;
}

// The daylight on a level surface at a depth.
vec3 daylight_under(vec2 place, float depth, float footprint, float sun_visibility) {
    vec3 sun = sun_visibility * sunlight_entering() * caustics_at(place, depth, footprint);
    return (sun + sky_irradiance) * exp(-water_absorption * depth / sun_under_water.y);
}

// The seabed's radiance within the water.
vec3 seabed_light(vec3 position, float depth, float footprint, float sun_visibility) {
    vec3 daylight = daylight_under(position.xz, depth, footprint, sun_visibility);
    return seabed_albedo(position.xz, depth, footprint) / PI * daylight;
}

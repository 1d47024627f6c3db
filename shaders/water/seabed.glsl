// The seabed: rippled sand, with patches of rock and weed.

#include "core/noise.glsl"
#include "water/caustics.glsl"

#pragma switch(HAS_SEABED)  // Whether any bed is shallow enough to be seen.

uniform float seabed_sight;  // m. A deeper bed does not show.

const vec3 BED_SAND = vec3(0.5, 0.45, 0.34);
const vec3 BED_WEED = vec3(0.06, 0.075, 0.035);
const vec3 BED_ROCK = vec3(0.24, 0.2, 0.15);
const float SAND_RIPPLES = 16.0;  // Across a tile of the fine noise.
const float WEED_RAGGEDNESS = 0.22;
const float WEED_THRESHOLD = 0.45;  // In deviations of the coarse noise.
const float SCOUR_DEPTH_M = 4.0;
const float RIPPLE_SLOPE = 0.42;
const float RIPPLE_CONTRAST = 0.13;  // Dark grains gather in their troughs.
const float DUNE_HEIGHT_M = 0.13;  // For each deviation of the coarse noise.
const float REEF_HEIGHT_M = 0.9;
const float REEF_SLOPE = 0.8;

struct Bed {
    vec3 albedo;
    vec2 slope;
};

// Surf keeps the shallowest water clean.
float reef_threshold(float depth) {
    return WEED_THRESHOLD + SCOUR_DEPTH_M / (0.5 + depth);
}

// The height of the dunes and the reefs over the mean bed, in metres.
float bed_height(vec2 place, float depth, float footprint) {
    vec4 patches = world_noise(coarse_noise_transform, place, footprint);
    float reef = smoothstep(-0.2, 1.0, patches.x - reef_threshold(depth));
    return DUNE_HEIGHT_M * patches.w + REEF_HEIGHT_M * reef;
}

Bed bed_at(vec2 place, float depth, float footprint) {
    vec4 patches = world_noise(coarse_noise_transform, place, footprint);
    vec4 grain = world_noise(fine_noise_transform, place, footprint);
    float weedy = patches.x + WEED_RAGGEDNESS * grain.x - reef_threshold(depth);
    float turns = SAND_RIPPLES * tile_coordinates(fine_noise_transform, place).x + 0.16 * grain.w;
    float tiles_a_metre = length(fine_noise_transform[0].xy);
    float resolved = saturate(1.0 - 3.0 * SAND_RIPPLES * footprint * tiles_a_metre);
    float ripple = resolved * (4.0 * abs(fract(turns + patches.w) - 0.5) - 1.0);
    vec2 across_ripples = direction_of(fine_noise_transform[0].xz);
    vec2 sand_slope = RIPPLE_SLOPE * ripple * across_ripples + 0.06 * patches.yz;
    vec3 sand = BED_SAND * (1.0 + RIPPLE_CONTRAST * ripple + 0.05 * patches.w + 0.035 * grain.y);
    vec3 reef = mix(BED_WEED, BED_ROCK, smoothstep(-0.3, 1.0, grain.w));
    reef *= max(1.0 + 0.35 * grain.x, 0.2);
    float is_reef = smoothstep(-0.3, 0.3, weedy);
    return Bed(
        mix(sand, reef, is_reef),
        mix(sand_slope, REEF_SLOPE * (grain.yz + 0.5 * patches.yz), is_reef)
    );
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
    Bed bed = bed_at(position.xz, depth, footprint);
    float facing = max(1.0 - dot(bed.slope, sun_under_water.xz) / sun_under_water.y, 0.0);
    float tilt = inversesqrt(1.0 + dot(bed.slope, bed.slope));
    vec3 daylight = daylight_under(position.xz, depth, footprint, sun_visibility * facing);
    return bed.albedo / PI * tilt * daylight;
}

// Surf: the foam of waves that break toward a shore. Its strength is on the scale of
// `breaking_at` in sea/foam_history.glsl, where foam begins at 0.

#include "core/noise.glsl"
#include "water/sample.glsl"

#pragma from ocean.render.water.foam_sources import BREAKING_DEPTH_HEIGHTS
#pragma switch(HAS_SURF)

uniform float surf_phase;  // How far through their period the lines are, from 0 to 1.

const float SURF_LINES = 2.3;         // Between the breakers and the beach.
const float SET_WIDTH_M = 0.8;        // The finest detail in how strong each stretch of a line is.
const float CREST_LEAD_TURNS = 0.6;   // A line runs ahead by this where the water stands highest.
const float RAGGED_TURNS = 0.07;      // The deviation of a line's wandering along the shore.
const float FRONT_TURNS = 0.125;      // A line's front rises over this much of its period.
const float LINE_STRENGTH = 1.7;
const float SET_CONTRAST = 0.45;      // The deviation of a line's strength along the shore.
const float PATCHINESS = 0.15;        // The deviation of the foam that lies between the lines.
const float SWASH_DEPTHS = 0.08;      // Of the breaking depth: shallower water is swash.
const float SWASH_STRENGTH = 1.2;
const float SURF_THRESHOLD = 0.95;

// A lone wave, such as a quake's, breaks once it stands about half as high as the water is deep.
const float BORE_HEIGHT_DEPTHS = 0.45;
const float LEAST_BORE_M = 0.3;
const float BORE_GROWTH = 2.2;        // Foam for each unit of the breaking height.
const float BORE_THRESHOLD = 1.9;
const float THICKEST_BORE = 0.55;
const float CLEAR_BELOW = 0.3;        // A wave under this share of its breaking height has no foam.
const float CLEARING = 4.0;
const vec2 BORE_PATCHINESS = vec2(0.32, 0.2);

// Lines with sharp fronts, which run in from where waves are nearly as high as the water is deep.
float surf_lines(WaterSample water, vec4 sets) {
    float breaking_depth = BREAKING_DEPTH_HEIGHTS * wave_height + 1e-3;
    float offshore = max(water.depth, 0.0) / breaking_depth;
    float crest = clamp(water.position.y / breaking_depth * BREAKING_DEPTH_HEIGHTS, -1.0, 1.0);
    float turns = SURF_LINES * sqrt(offshore) + surf_phase + CREST_LEAD_TURNS * crest
                + RAGGED_TURNS * sets.x;
    float behind_front = fract(turns);
    float line = min(behind_front / FRONT_TURNS, 1.0) * square(1.0 - behind_front);
    float depth_now = water.depth + water.position.y;
    float swash = 1.0 - saturate(depth_now / (SWASH_DEPTHS * breaking_depth));
    float strength = (LINE_STRENGTH + SET_CONTRAST * sets.w) * line + crest
                   + SWASH_STRENGTH * swash + PATCHINESS * sets.x;
    // Surf that is under a metre deep is weaker.
    float vigour = min(BREAKING_DEPTH_HEIGHTS * wave_height, 1.0);
    return vigour * strength - SURF_THRESHOLD - square(offshore);
}

float bore_foam(WaterSample water, vec4 sets) {
    float breaking_height = BORE_HEIGHT_DEPTHS * max(water.depth, 0.0) + LEAST_BORE_M;
    float height_share = (water.position.y - wave_height) / breaking_height;
    float foam = min(BORE_GROWTH * height_share - BORE_THRESHOLD, THICKEST_BORE);
    foam -= CLEARING * saturate(CLEAR_BELOW - height_share);
    return foam + BORE_PATCHINESS.x * sets.w + BORE_PATCHINESS.y * sets.y;
}

float surf_at(WaterSample water) {
    float width = SET_WIDTH_M + exp2(water.log2_pixel);
    vec4 sets = world_noise(coarse_noise_transform, water.rest, width);
    return max(surf_lines(water, sets), bore_foam(water, sets));
}

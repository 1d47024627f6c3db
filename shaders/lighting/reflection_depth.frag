// How near the reflected solids are around each place: one over their depth, and how sure that is.
// Waves draw a reflection out far beyond where a still sea has it, mostly up and down. So this is
// spread along each column, and has no edge that could show in the water.

#include "core/gbuffer.glsl"

uniform ivec2 target_size;

out vec4 nearness;

const int TAPS = 7;  // Each way.
const float NEAREST_TAP = 0.003;  // Of the picture's height.
const float TAP_GROWTH = 2.2;
const float TAP_FADING = 0.25;
const float SIDEWAYS = 0.12;
const float UNSURE_WEIGHT = 1e-4;

// One over the depth and 1, or zeros for the sky.
vec2 solid_at(vec2 place) {
    float depth = gbuffer_at(clamp(place, 0.0, 0.9999) * vec2(textureSize(gbuffer, 0))).z;
    return depth > 0.0 ? vec2(1.0 / depth, 1.0) : vec2(0.0);
}

void main() {
    vec2 place = gl_FragCoord.xy / vec2(target_size);
    vec2 offset = NEAREST_TAP * vec2(SIDEWAYS, 1.0);
    vec2 sums = vec2(0.0);
    float weight = 1.0;
    for (int i = 0; i < TAPS; i++) {
        sums += weight * (solid_at(place + offset) + solid_at(place - offset));
        offset *= TAP_GROWTH * vec2(-1.0, 1.0);
        weight *= TAP_FADING;
    }
    nearness = vec4(sums, 0.0, 0.0) / (sums.y + UNSURE_WEIGHT);
}

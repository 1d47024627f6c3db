// Finds how much of the sun and the sky each point sees: `charts` in land/ground.glsl.

#include "land/layer.glsl"
#include "lib/maths.glsl"

uniform sampler2DArray merged_heights;
uniform vec3 sun_direction;

const int SUN_STEPS = 28;
const int SKY_STEPS = 12;
const float NEAREST = 0.003;  // tiles
const float GOLDEN_TURN = 0.38196601;

float height_at(vec2 place) {
    return textureLod(merged_heights, vec3(place, island), 0.0).x;
}

// From NEAREST to `farthest`, in steps that grow.
float step_distance(int index, int count, float farthest) {
    return mix(NEAREST, farthest, square(float(index) / float(count - 1)));
}

// The height below which the sun is hidden, and the distance to what hides it.
vec2 shadow_at(vec2 place, float height) {
    vec2 bearing = direction_of(sun_direction.xz);
    float climb = sun_direction.y / max(length(sun_direction.xz), 1e-3);
    float farthest = clamp((own_place.w - height) / max(climb * own_place.z, 1e-6), NEAREST, 0.8);
    vec2 shadow = vec2(-6e4, 1.0);
    for (int i = 0; i < SUN_STEPS; i++) {
        float away = step_distance(i, SUN_STEPS, farthest);
        float top = height_at(place + bearing * away) - away * own_place.z * climb;
        shadow = top > shadow.x ? vec2(min(top, 6e4), away) : shadow;
    }
    return shadow;
}

// From how far the ground around rises over a plane through the point, along a spiral.
float sky_share(vec2 place, float height) {
    float hidden = 0.0;
    for (int i = 0; i < SKY_STEPS; i++) {
        float away = step_distance(i + 1, SKY_STEPS + 1, 0.07);
        vec2 offset = phasor(float(i) * GOLDEN_TURN) * away;
        float rise = (height_at(place + offset) + height_at(place - offset)) / 2.0 - height;
        float tangent = max(rise / (away * own_place.z), 0.0);
        hidden += tangent * inversesqrt(1.0 + square(tangent));
    }
    return saturate(1.0 - 1.6 * hidden / float(SKY_STEPS));
}

vec4 value_at(vec2 place) {
    float height = height_at(place);
    return vec4(height, shadow_at(place, height), sky_share(place, height));
}

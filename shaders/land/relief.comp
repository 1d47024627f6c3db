// Scales an island's shape to metres: (height, dh/dx, dh/dz, ridge).

#include "land/layer.glsl"

uniform sampler2D shape;
uniform float seabed_depth;

layout(std430) readonly buffer Summit {
    uint highest;
    uint highest_now;  // After erosion, if there was any.
};

// In tiles from the middle. Between these the shelf falls away to the seabed.
const float SHELF_EDGE = 0.3;
const float FOOT = 0.49;

float height_at(vec2 place) {
    float summit = uintBitsToFloat(highest_now > 0u ? highest_now : highest);
    float height = textureLod(shape, place, 0.0).x * own_place.w / summit;
    if (height < 0.0) {
        height = -seabed_depth * tanh(min(-height / seabed_depth, 9.0));
    }
    float sunk = smoothstep(SHELF_EDGE, FOOT, distance(place, vec2(0.5)));
    return mix(height, -seabed_depth, sunk * sunk * sunk);
}

vec4 value_at(vec2 place) {
    vec2 texel = vec2(1.0 / float(textureSize(shape, 0).x), 0.0);
    vec2 ahead = vec2(height_at(place + texel.xy), height_at(place + texel.yx));
    vec2 behind = vec2(height_at(place - texel.xy), height_at(place - texel.yx));
    vec2 slope = (ahead - behind) / (2.0 * texel.x * own_place.z);
    return vec4(height_at(place), clamp(slope, -100.0, 100.0), textureLod(shape, place, 0.0).y);
}

// How waves die down toward a beach. ocean/waves/shoaling.py is the same.

#include "land/ground.glsl"

const float BREAKING_INDEX = 0.6;
const float SWASH_SHARE = 0.15;

// The depth of the still sea at a rest position.
float still_depth(vec2 rest) {
#if ISLANDS > 0
    return -ground_height(rest);
#else
    return seabed_depth;
#endif
}

// What is left of waves of that significant height, against what they are in the open sea.
float surviving_share(float height, float depth) {
#if ISLANDS > 0
    vec2 room = SWASH_SHARE * height + BREAKING_INDEX * vec2(max(depth, 0.0), seabed_depth) + 1e-9;
    vec2 held = room * inversesqrt(room * room + height * height);
    return held.x / held.y;
#else
    return 1.0;
#endif
}

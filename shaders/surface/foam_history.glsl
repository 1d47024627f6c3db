// The foam history: how recently and how hard crests broke: see ocean/environment/whitecaps.py.

#include "surface/waves.glsl"

#pragma from ocean.environment.whitecaps import FRONT_SHARE
#pragma switch(HAS_WHITECAPS)
#pragma switch(FIRST_BREAKER)
#pragma switch(SECOND_BREAKER)

uniform sampler2DArray foam_history;
uniform mediump float foam_threshold;
uniform mediump float foam_tail;

struct Breaking {
    float excess;     // The mean of the record's, over the threshold.
    float trail;      // The same, had the record kept all of its hardest compression.
    float variance;
    float freshness;  // From 1 on a breaking front to 0 in its trail.
};

const float FRONT_DEPTH = 1.0;  // The fall in compression, in deviations, that ends a front.

vec3 read_history(Cascade cascade, int layer, vec2 rest, float log2_width) {
    vec2 coordinates = tile_coordinates(cascade.transform, rest);
    return textureLod(foam_history, vec3(coordinates, layer), mip_level(cascade, log2_width)).xyz;
}

// Over a width of sea.
Breaking breaking_at(vec2 rest, float log2_width) {
#if HAS_WHITECAPS
    vec3 first = read_history(cascade_at(FIRST_BREAKER), 0, rest, log2_width);
    vec3 second = read_history(cascade_at(SECOND_BREAKER), 1, rest, log2_width);
    float variance = max(first.y + second.y - first.x * first.x - second.x * second.x, 0.0);
    float freshness = 1.0 - smoothstep(0.0, FRONT_DEPTH, first.z + 0.5 * second.z);
    float excess = first.x + second.x - foam_threshold;
    float trail = excess + FRONT_SHARE * (first.z + second.z);
    return Breaking(excess, trail, foam_tail * variance, freshness);
#else
    return Breaking(-4.0, -4.0, 0.0, 0.0);
#endif
}

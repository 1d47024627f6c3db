// The foam history: how recently and how hard crests broke: see ocean/waves/whitecaps.py.

#include "sea/waves.glsl"

#pragma switch(HAS_WHITECAPS)
#pragma switch(FIRST_BREAKER)
#pragma switch(SECOND_BREAKER)

uniform sampler2D foam_history;
uniform float foam_threshold;
uniform float foam_tail;

vec4 read_history(Cascade cascade, vec2 rest, float log2_width) {
    vec2 coordinates = tile_coordinates(cascade.transform, rest);
    return textureLod(foam_history, coordinates, mip_level(cascade, log2_width));
}

// The mean of the history's excess over the threshold, and its variance, over a width of sea.
vec2 breaking_at(vec2 rest, float log2_width) {
#if HAS_WHITECAPS
    vec2 first = read_history(cascade_at(FIRST_BREAKER), rest, log2_width).xz;
    vec2 second = read_history(cascade_at(SECOND_BREAKER), rest, log2_width).yw;
    float variance = first.y + second.y - first.x * first.x - second.x * second.x;
    return vec2(first.x + second.x - foam_threshold, foam_tail * max(variance, 0.0));
#else
    return vec2(-4.0, 0.0);
#endif
}

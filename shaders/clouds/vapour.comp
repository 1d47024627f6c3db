// One step of the cloud banks' thickness.

#include "lattice/kernel.glsl"
#include "lib/noise.glsl"

const int MAX_BANKS = 8;
const int SIDE = 128;

uniform sampler2D state;
// For each bank: the cells that the wind moves it by, and the share that lasts; then where its
// pattern lies in the noise.
uniform mat2x4 bank_weather[MAX_BANKS];
uniform vec2 churn;  // A unit vector that turns slowly, from one pattern to another.
uniform float smoothing;

float thickness_at(int bank, ivec2 cell) {
    bool is_inside = cell == clamp(cell, 0, SIDE - 1);
    ivec2 texel = clamp(cell, 0, SIDE - 1) + ivec2(0, bank * SIDE);
    return is_inside ? texelFetch(state, texel, 0).x : 0.0;
}

float smoothed(int bank, ivec2 cell) {
    float around = thickness_at(bank, cell + ivec2(1, 0)) + thickness_at(bank, cell - ivec2(1, 0))
                 + thickness_at(bank, cell + ivec2(0, 1)) + thickness_at(bank, cell - ivec2(0, 1));
    return mix(thickness_at(bank, cell), around / 4.0, smoothing);
}

// From where the wind brought it.
float carried(int bank, vec2 place) {
    ivec2 cell = ivec2(floor(place));
    vec2 share = place - floor(place);
    float upper = mix(smoothed(bank, cell), smoothed(bank, cell + ivec2(1, 0)), share.x);
    float lower = mix(smoothed(bank, cell + ivec2(0, 1)), smoothed(bank, cell + 1), share.x);
    return mix(upper, lower, share.y);
}

// What the air there would hold if it stood still.
float forming(int bank, vec2 place) {
    float heaps = dot(noise_at(place / 2.0 + bank_weather[bank][1].xy, 0.02).xw, churn);
    float radii = 3.2 * distance(place, vec2(0.5));
    return (1.0 - smoothstep(0.35, 1.2, radii)) * max(0.7 + 0.5 * heaps, 0.0);
}

vec4 value_at(ivec2 texel) {
    int bank = texel.y / SIDE;
    ivec2 cell = texel % SIDE;
    vec3 weather = bank_weather[bank][0].xyz;
    float formed = forming(bank, (vec2(cell) + 0.5) / float(SIDE));
    float next = mix(formed, carried(bank, vec2(cell) - weather.xy), weather.z);
    return vec4(next, thickness_at(bank, cell), 0.0, 0.0);
}

// The shape of a swell as it steepens, breaks and runs up a beach.
// ocean/waves/coast/breakers.py is its twin.

#include "lib/complex.glsl"
#include "surface/swell.glsl"

#pragma from ocean.waves.coast.breakers import BORE_SHARE, BREAKER_INDEX, COLLAPSED, SET_UP
#pragma from ocean.waves.coast.breakers import BORE_SHARPNESS, MOST_ASYMMETRY, SHARPEST
#pragma from ocean.waves.coast.breakers import LEAN, LIP_FALL, LIP_FLIGHT, LIP_LANDED, LIP_THROW
#pragma from ocean.waves.coast.breakers import PITCH, SCALLOP_WAVES, SPILLING_LIP
#pragma from ocean.waves.coast.breakers import BACKWASH, RUN_UP_SHARE, SWASH_DEPTHS, SWASH_THINNING
#pragma from ocean.waves.coast.breakers import BREAKING_ONSET, PITCHING, REFORMING
#pragma from ocean.waves.coast.breakers import PLUNGING_IRIBARREN, STOCKDON

const float FRONT_SPACINGS = 0.55;  // Half the width of the narrowest front that is drawn.
const float LEAST_FACE_STRETCH = 0.3;

// One wave, by how far it has got with breaking.
struct Breaker {
    float unbroken;  // The height that it would have had.
    float height;
    float breaking_ratio;  // Its unbroken height over the most that it may have: it breaks at 1.
    float collapse;  // From 0 as it breaks to 1 as a bore.
    float depth_ratio;  // Its height over the most that this depth holds.
    float breaking;  // From 0 to 1. It stops again in the trough behind a bar.
};

Breaker breaker_at(Swell swell, float turns, float depth) {
    Breaker wave;
    wave.unbroken = unbroken_height(swell, turns);
    float set_up = SET_UP * wave.unbroken;
    wave.breaking_ratio = wave.unbroken / (BREAKER_INDEX * (swell.sill + set_up));
    wave.collapse = smoothstep(1.0, COLLAPSED, wave.breaking_ratio);
    wave.height = wave.unbroken / max(wave.breaking_ratio, 1.0);
    wave.height *= mix(1.0, BORE_SHARE, wave.collapse);
    wave.depth_ratio = min(wave.height / (BREAKER_INDEX * (max(depth, 0.0) + set_up)), 1.0);
    wave.breaking = smooth_between(BREAKING_ONSET, wave.breaking_ratio);
    wave.breaking *= smooth_between(REFORMING, wave.depth_ratio);
    return wave;
}

// From 0 where it spills to 1 where it plunges, by the Iribarren number.
float plunging(Swell swell, Breaker wave) {
    float iribarren = swell.bed_slope * sqrt(swell.run_up_length / wave.unbroken);
    return smooth_between(PLUNGING_IRIBARREN, iribarren);
}

// How far above the still sea it climbs (Stockdon et al. 2006). On a cliff it only heaves.
float run_up(Swell swell, float unbroken) {
    float slope = swell.bed_slope;
    float highest = STOCKDON.y * slope + sqrt(STOCKDON.z * square(slope) + STOCKDON.w) / 2.0;
    highest *= RUN_UP_SHARE * STOCKDON.x * sqrt(unbroken * swell.run_up_length);
    return min(highest, unbroken / 2.0);
}

// From 0 to 1 and back: it rushes up, and drains more slowly.
float swash_flight(float turns) {
    float flight = 2.0 * fract(turns) / (1.0 + fract(turns));
    return 4.0 * flight * (1.0 - flight);
}

// A factor on a sheet's run-up. Its front is round lobes, which meet in cusps.
float scallops(Swell swell, float crest) {
    vec3 saws = fract(SCALLOP_WAVES[0] * crest + SCALLOP_WAVES[1] * swell.along);
    return 1.0 + swell.irregularity * dot(4.0 * saws * (1.0 - saws) - 2.0 / 3.0, SCALLOP_WAVES[2]);
}

// The waterline is where this level meets the ground. Behind that, the water lies thin on the sand.
float swash_height(Swell swell, float highest, float depth) {
    float reach = scallops(swell, floor(swell.turns));
    float level = highest * mix(-BACKWASH, reach, swash_flight(swell.turns));
    level *= 1.0 - smoothstep(0.0, SWASH_DEPTHS * highest, depth);
    return level - SWASH_THINNING * max(level - max(-depth, 0.0), 0.0);
}

// How far the water is thrown forward, and how far it has fallen, in the wave's height. The nearer
// the `top`, the faster it left, so the crest is drawn out into a jet that arches over a tube.
vec2 lip_of(Swell swell, Breaker wave, float top) {
    float flown = saturate((wave.breaking_ratio - LIP_FLIGHT.x) / (LIP_FLIGHT.y - LIP_FLIGHT.x));
    flown *= square(square(square(top)));
    float size = mix(SPILLING_LIP, 1.0, plunging(swell, wave));
    size *= 1.0 - smooth_between(LIP_LANDED, wave.breaking_ratio);
    return size * flown * vec2(LIP_THROW, LIP_FALL * flown * flown);
}

struct Profile {
    float rise;     // m
    float forward;  // m
    float slope;    // Along its path.
};

// The waveform of Abreu et al. (2010): an even phasor that is made to linger in the trough, and is
// turned so that the front is steeper than the back. The top then leans out over the front.
Profile profile_of(Swell swell, float depth, float spacing) {
    Breaker wave = breaker_at(swell, swell.turns, depth);
    float cycles = length(swell.cycles_per_metre);
    float steepness = max(wave.depth_ratio, BORE_SHARPNESS * wave.breaking);
    float sharpness = SHARPEST * steepness * sqrt(steepness);
    sharpness = min(sharpness, max(1.0 - TAU * FRONT_SPACINGS * cycles * spacing, 0.0));
    vec2 even = phasor(-swell.turns);
    vec2 tilt = phasor(MOST_ASYMMETRY * square(steepness));
    vec2 divisor = vec2(1.0, 0.0) - sharpness * even;
    vec2 warped = multiply(even - vec2(sharpness, 0.0), conjugate(divisor)) / dot(divisor, divisor);
    warped = multiply(tilt, warped);
    float rate = TAU * cycles * (1.0 - square(sharpness)) / dot(divisor, divisor);

    float pitching = smooth_between(PITCHING, wave.depth_ratio);
    float lean = LEAN * steepness + PITCH * pitching * (1.0 - wave.collapse);
    float orbit = swell.choppiness / 2.0 * (1.0 - sharpness);
    float top = (1.0 + warped.x) / 2.0;
    float height = wave.height * (1.0 - smoothstep(0.25, 0.5, spacing * cycles));
    float stretch = 1.0 - height * rate * (1.5 * lean * square(top) * warped.y + orbit * warped.x);

    Profile profile;
    profile.rise = height / 2.0 * (warped.x + sharpness * tilt.x);
    profile.rise += swash_height(swell, run_up(swell, wave.unbroken), depth);
    profile.forward = height * (lean * top * top * top - orbit * warped.y);
    profile.slope = -height / 2.0 * rate * warped.y / max(stretch, LEAST_FACE_STRETCH);
    float is_resolved = 1.0 - smoothstep(0.25, 0.6, spacing / wave.height);
    vec2 lip = is_resolved * pitching * height * lip_of(swell, wave, top);
    profile.forward += lip.x;
    profile.rise -= lip.y;
    return profile;
}

// (dx, height, dz), for cells of the given size.
vec3 breaker_displacement(Shoal shoal, float cell_size) {
    vec3 total = vec3(0.0);
#if SWELL_COUNT > 0
    for (int i = 0; i < SWELL_COUNT; i++) {
        Profile profile = profile_of(shoal.swells[i], shoal.depth, cell_size);
        vec2 forward = profile.forward * direction_of(shoal.swells[i].cycles_per_metre);
        total += vec3(forward.x, profile.rise, forward.y);
    }
#endif
    return total;
}

vec2 breaker_slope(Shoal shoal, float spacing) {
    vec2 total = vec2(0.0);
#if SWELL_COUNT > 0
    for (int i = 0; i < SWELL_COUNT; i++) {
        float slope = profile_of(shoal.swells[i], shoal.depth, spacing).slope;
        total += slope * direction_of(shoal.swells[i].cycles_per_metre);
    }
#endif
    return total;
}

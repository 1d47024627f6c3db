// What the swash leaves on a beach.

#include "surface/breakers.glsl"
#include "surface/waves.glsl"

const float LAPPING_M = 0.12;
const float LAPPING_WAVE_HEIGHTS = 0.08;
const float HIGHEST_OF_SET = 1.45;  // Against the run-up of the mean wave.
const float DRAINING_S = 3.5;
const float WET_SAND_DARKENING = 0.5;

// How high up the shore the sea has come of late.
float washed_height(Shoal shoal) {
    float height = LAPPING_M + LAPPING_WAVE_HEIGHTS * wave_height;
#if SWELL_COUNT > 0
    for (int i = 0; i < SWELL_COUNT; i++) {
        Swell swell = shoal.swells[i];
        height += run_up(swell, swell.mean_height) * mix(1.0, HIGHEST_OF_SET, swell.irregularity);
    }
#endif
    return height;
}

// What the last sheets have left on the sand, each from 1 to 0.
struct Wetting {
    float film;  // It shines until the sand has drunk it.
    float soak;  // It is dark for longer.
};

// What one wave left on the ground at a height, `age` periods after it came in.
Wetting left_by_wave(Swell swell, float crest, float age, float height) {
    float highest = run_up(swell, unbroken_height(swell, crest + 1.0 / 3.0));
    float share = height / (highest * scallops(swell, crest));
    // The inverse of `swash_flight`, as it falls.
    float flight = 0.5 + 0.5 * sqrt(saturate(1.0 - share));
    float bare_s = max(age - flight / (2.0 - flight), 0.0) * swell.period;
    float reached = (1.0 - smoothstep(0.97, 1.0, share)) * step(1.0 / 3.0, age);
    return Wetting(reached * exp(-bare_s / DRAINING_S), reached * saturate((2.0 - age) / 1.3));
}

Wetting wetting_at(Shoal shoal, float height) {
#if SWELL_COUNT > 0
    Swell swell = shoal.swells[0];
    float crest = floor(swell.turns), age = swell.turns - crest;
    Wetting last = left_by_wave(swell, crest, age, height);
    Wetting earlier = left_by_wave(swell, crest - 1.0, age + 1.0, height);
    return Wetting(max(last.film, earlier.film), max(last.soak, earlier.soak));
#else
    return Wetting(0.0, 0.0);
#endif
}

// The swells at a place, as the ground has bent them. See ocean/waves/coast/refraction.py.

#include "lib/math.glsl"
#include "surface/shoaling.glsl"

#pragma from ocean.constants import GRAVITY
#pragma from ocean.waves.coast.breakers import SET_MEAN, SET_WAVES, WANDER_WAVES
#pragma from ocean.waves.coast.swells import MAX_SWELLS
#pragma switch(SWELL_COUNT)

// For each: its turns at the world's origin, its height, its choppiness and its run-up length; then
// the part that it stands for, whether it comes in sets, and its period.
uniform mat2x4 swell_columns[MAX_SWELLS];

struct Swell {
    float turns;          // They count the crests that have passed.
    float along;          // The crest, in wavelengths.
    float mean_height;    // Had it not broken.
    float sill;           // The depth that has limited it so far, which may be a bar's.
    vec2 cycles_per_metre;
    float open_share;     // What is left of the train or cascade that it stands for.
    float bed_slope;
    float irregularity;   // 0 for a train, and 1 for a random sea.
    float choppiness;
    float run_up_length;
    float period;
};

// All that the land does to the waves at one rest position.
struct Shoal {
    float depth;  // Of the still sea.
    float sun_visibility;
#if SWELL_COUNT > 0
    Swell swells[SWELL_COUNT];
#endif
};

// The sum of four waves, each made of two parabolas.
float slow_waves(mat3x4 waves, float turns, float along) {
    vec4 saws = 2.0 * fract(waves[0] * turns + waves[1] * along) - 1.0;
    return 4.0 * dot(saws * (1.0 - abs(saws)), waves[2]);
}

Swell swell_at(GroundPlace place, int index) {
    vec4 rays = vec4(0.0);
    vec4 bed = vec4(0.0, 0.0, 1.0, 0.0);
#if HAS_LAND
    rays = textureLod(ground_maps, place.texel + vec3(0, 0, (2 * index + 1) * tile_count), 0.0);
    bed = textureLod(ground_maps, place.texel + vec3(0, 0, (2 * index + 2) * tile_count), 0.0);
#endif
    vec4 state = swell_columns[index][0];
    vec4 kind = swell_columns[index][1];
    rays.y += place.beyond * TAU / (GRAVITY * square(kind.z));
    rays.z *= place.share;
    bed.z = mix(1.0, bed.z, place.share);
    float turns = state.x - rays.x;
    turns += kind.y * slow_waves(WANDER_WAVES, turns, rays.y);
    float height = state.y * rays.z + 1e-6;
    return Swell(
        turns, rays.y, height, rays.w, bed.xy, bed.z, bed.w, kind.y, state.z, state.w, kind.z
    );
}

// Crests come in sets, and each is higher in some stretches than in others.
float unbroken_height(Swell swell, float turns) {
    float in_set = SET_MEAN * (1.0 + slow_waves(SET_WAVES, turns, swell.along));
    return swell.mean_height * mix(1.0, in_set, swell.irregularity);
}

Shoal shoal_at(vec2 rest) {
    GroundPlace place = ground_place(rest);
    vec4 height_shadow = height_shadow_at(place);
    Shoal shoal;
    shoal.depth = -height_shadow.x;
    shoal.sun_visibility = land_shadow(height_shadow);
#if SWELL_COUNT > 0
    for (int i = 0; i < SWELL_COUNT; i++) {
        shoal.swells[i] = swell_at(place, i);
    }
#endif
    return shoal;
}

// What is left of waves of that significant height. Cascades count up from 0, and trains down
// from -1.
float left_by_shore(Shoal shoal, int part, float height) {
    float share = shoaling_factor(height, shoal.depth);
#if SWELL_COUNT > 0
    for (int i = 0; i < SWELL_COUNT; i++) {
        share *= swell_columns[i][1].x == float(part) ? shoal.swells[i].open_share : 1.0;
    }
#endif
    return share;
}

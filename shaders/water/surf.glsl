// Surf: how waves that break toward a shore stir the water.

#include "core/noise.glsl"
#include "surface/breakers.glsl"
#include "water/sample.glsl"
#include "water/sheets.glsl"

#pragma switch(HAS_SURF)

const float NO_FOAM = -2.2;
const float BORE_FRONT_TURNS = 0.05;  // A bore is white from this far ahead of its crest.
const float RAGGED_FRONT_M = 0.4;
const float ROLLER_STRENGTH = 1.45;
const float ROLLER_S = 1.1;
const float LACE_STRENGTH = 0.0;
const float LACE_LOSS = 0.72;         // In a period.
const float FRAYING = 0.13;           // Of the breaking ratio.
const float FRAYING_S = 4.0;
const float STALE_FOAM = -1.05;       // What lies all over the surf zone.
const float CLIFF_WASH = 1.5;
const float FULL_VIGOUR_M = 0.7;      // Lower waves leave less foam.
const float PATCHINESS = 0.28;
const float SURGE_HEIGHTS = 2.2;      // How far foam is carried in and out.
const float MOST_SURGE_TURNS = 0.04;  // Any more would smear its lace.
const float HEAPING_DEPTH_M = 1.0;
const float SURF_PLUME = 2.0;
const float LOG2_THICKEST_WALL = 20.0;  // The slopes of an impossible sea would overflow it.
const float SURGE_SHEAR = 0.1;        // How unevenly, which tears it into streaks.

// A lone wave, such as a quake's, breaks once it stands about half as high as the water is deep.
const float BORE_HEIGHT_DEPTHS = 0.45;
const float LEAST_BORE_M = 0.3;
const float BORE_GROWTH = 2.2;        // Foam for each unit of the breaking height.
const float BORE_THRESHOLD = 1.9;
const float THICKEST_BORE = 0.55;
const float CLEAR_BELOW = 0.3;        // A wave under this share of its breaking height has no foam.
const float CLEARING = 4.0;
const vec2 BORE_PATCHINESS = vec2(0.32, 0.2);

struct Surf {
    Stirring stirring;
    float murk;  // From 0 to 1: the sand in the water.
    float face;  // From 0 to 1: how far this is the standing face of a breaker.
    float wall;  // The thickness of the water behind that face, in metres.
};

// What one crest has left, `age` periods after it passed. Eddies fray its edges as it ages.
float foam_left(Breaker wave, float age, float period, float eddies) {
    float fraying = FRAYING * min(0.15 + age * period / FRAYING_S, 1.0);
    float overripe = wave.breaking_ratio - 1.0 + fraying * min(eddies - 0.4, 0.6);
    float broke = smoothstep(-0.04 - fraying, 0.04 + fraying, overripe);
    broke *= smoothstep(0.38 - fraying / 2.0, 0.54, wave.depth_ratio + 0.4 * fraying * eddies);
    float vigour = min(wave.unbroken / FULL_VIGOUR_M, 1.0);
    float roller = ROLLER_STRENGTH / square(1.0 + square(age * period / ROLLER_S) / 2.0);
    float lace = LACE_STRENGTH - LACE_LOSS * age - 0.9 * (1.0 - vigour);
    lace -= 0.9 * square(max(age - 1.0, 0.0));
    return mix(NO_FOAM, roller + lace, broke);
}

// A wave that is about to break is a wall of water, which thins toward its lip.
vec2 face_and_wall(Breaker wave, WaterSample water, float unevenness) {
    float below_top = saturate(0.85 - water.position.y / max(wave.height, 1e-3));
    float rippling = dot(water.slopes.mean - water.slopes.regular, water.ray.xz);
    float facing = saturate(2.5 * dot(water.slopes.regular, water.ray.xz) + 0.7 - 2.0 * below_top);
    float standing = smoothstep(0.55, 0.95, wave.depth_ratio) * (1.0 - wave.collapse);
    float face = standing * facing * saturate(1.3 + 1.5 * water.ray.y);
    float wall = wave.height * (0.7 + below_top * (2.0 + 9.0 * below_top));
    return vec2(face, wall * exp2(min(unevenness - 2.0 * rippling, LOG2_THICKEST_WALL)));
}

// With no history: the last two crests are asked whether they broke here.
Stirring by_rollers(Swell swell, Breaker nearest, WaterSample water, vec4 patches, vec4 lumps) {
    float depth = water.shoal.depth, cycles = length(swell.cycles_per_metre) + 1e-9;
    float ragged = RAGGED_FRONT_M * min(nearest.height, 1.0) * cycles * (patches.w + 0.5 * lumps.x);
    // Foam begins on the crest, and spreads down the face as the wave collapses.
    float lead = BORE_FRONT_TURNS * (smoothstep(1.08, 1.3, nearest.breaking_ratio) - 0.2);
    float turns = swell.turns + saturate(2.0 * depth) * (lead + ragged);
    float crest = floor(turns), age = turns - crest;
    Breaker last = breaker_at(swell, crest, depth);
    Breaker earlier = breaker_at(swell, crest - 1.0, depth);

    float begun = saturate(age / (0.004 + 0.5 * cycles * exp2(water.log2_pixel)));
    float old = foam_left(earlier, age + 1.0, swell.period, patches.w);
    float excess = mix(old, max(foam_left(last, age, swell.period, patches.w), old), begun);
    float thickness = max(water.position.y + depth, 0.0);
    float heaping = last.breaking * begun * saturate(1.3 - 0.6 * age * swell.period / ROLLER_S);
    heaping *= saturate(0.3 + 1.5 * last.height) * saturate(thickness / HEAPING_DEPTH_M);
    float plume = SURF_PLUME * square(saturate(0.75 + 0.6 * excess + 0.16 * patches.x));
    excess -= 0.35 * saturate(1.0 - 4.0 * thickness);  // It bursts in the swash.
    float surge = SURGE_HEIGHTS * min(swell.sill, swell.mean_height);
    surge = min(surge, MOST_SURGE_TURNS / cycles);
    surge *= swash_flight(turns) * (1.0 + SURGE_SHEAR * patches.w);
    return Stirring(excess, heaping, plume, surge * direction_of(swell.cycles_per_metre));
}

Surf swell_surf(Swell swell, WaterSample water, vec4 patches, vec4 lumps) {
    Breaker nearest = breaker_at(swell, round(swell.turns), water.shoal.depth);
    float usual = swell.mean_height / (BREAKER_INDEX * (max(water.shoal.depth, 0.0) + 1e-3));
    float in_surf = smoothstep(0.45, 1.2, usual), murk = in_surf * min(swell.mean_height, 1.0);
    Stirring stirred = by_rollers(swell, nearest, water, patches, lumps);
    stirred.drift *= smoothstep(0.1, 0.6, usual);
    stirred.excess = max(stirred.excess, mix(NO_FOAM, STALE_FOAM, square(murk)));
    // What a cliff throws back keeps the water at its foot white.
    float is_by_cliff = smoothstep(0.15, 0.7, swell.bed_slope) * saturate(3.0 * usual - 0.2);
    float wash = CLIFF_WASH * saturate(swell.mean_height - 0.4) * (1.2 - fract(swell.turns));
    stirred.excess = max(stirred.excess, mix(NO_FOAM, STALE_FOAM + wash, is_by_cliff));
    vec2 wall = face_and_wall(nearest, water, 0.3 * patches.x + 0.12 * (patches.y + lumps.x));
    return Surf(stirred, murk * (1.0 - wall.x), wall.x, wall.y);
}

float bore_foam(WaterSample water, vec4 patches) {
    float breaking_height = BORE_HEIGHT_DEPTHS * max(water.shoal.depth, 0.0) + LEAST_BORE_M;
    float height_share = (water.position.y - 1.5 * wave_height) / breaking_height;
    float foam = min(BORE_GROWTH * height_share - BORE_THRESHOLD, THICKEST_BORE);
    foam -= CLEARING * saturate(CLEAR_BELOW - height_share);
    return foam + BORE_PATCHINESS.x * patches.w + BORE_PATCHINESS.y * patches.y;
}

// `lumps` is the fine noise there.
Surf surf_at(WaterSample water, vec4 lumps) {
    Surf total = Surf(UNSTIRRED, 0.0, 0.0, 0.0);
#if HAS_SURF
    vec4 patches = world_noise(coarse_noise_transform, water.rest, exp2(water.log2_pixel));
#if SWELL_COUNT > 0
    total = swell_surf(water.shoal.swells[0], water, patches, lumps);
#if SWELL_COUNT > 1
    Surf lesser = swell_surf(water.shoal.swells[1], water, patches, lumps);
    total.stirring = together(total.stirring, lesser.stirring);
    total.murk = max(total.murk, lesser.murk);
#endif
    Stirring sheets = by_sheets(water.shoal.swells[0], water.shoal.depth, lumps.x + patches.y);
    total.stirring = together(total.stirring, sheets);
    // Large eddies gather foam along winding lines.
    float swirls = 0.6 * patches.x + 0.9 - 1.1 * abs(patches.y + 0.15 * lumps.x);
    total.stirring.excess += PATCHINESS * swirls;
#endif
    total.stirring.excess = max(total.stirring.excess, bore_foam(water, patches));
#endif
    return total;
}

// What covers the land, by its height and slope. Colours are albedos in linear light.

#include "lib/math.glsl"

#pragma from ocean.sim.erosion import REPOSE

const vec3 SAND = vec3(0.52, 0.44, 0.31);
const vec3 GRASS = vec3(0.115, 0.135, 0.04);
const vec3 HEATH = vec3(0.14, 0.115, 0.06);
const vec3 FOREST = vec3(0.022, 0.048, 0.017);
const vec3 PALE_ROCK = vec3(0.23, 0.2, 0.165);
const vec3 DARK_ROCK = vec3(0.06, 0.056, 0.052);
const vec3 SCREE = vec3(0.27, 0.245, 0.21);
const vec3 SNOW = vec3(0.85, 0.87, 0.9);

const float BEACH_TOP_M = 2.2;
const float TREE_LINE_M = 900.0;
const float SNOW_LINE_M = 1300.0;
const float SPUR_EXPOSURE = 0.8;      // How much more exposed a spur is than a plain slope.
const float WOODS_EXPOSURE = 0.35;    // The most that trees put up with.
const float STEEPEST_SOIL = 1.32;     // The tangent of the steepest low slope that keeps its soil.
const float SUMMIT_SOIL_LOSS = 0.45;  // How much less that tangent is at the summit.
const float STEEPEST_BEACH = 0.25;    // The tangent of the steepest shore that keeps its sand.

struct Site {
    float height;      // m
    float elevation;   // As a share of the summit's.
    float steepness;   // The tangent of the slope.
    float ridge;       // From -1 in a gully to 1 on a spur.
    vec2 patchiness;   // Wide noise, with a deviation of 1.
    vec2 grain;        // Fine noise.
};

struct Cover {
    vec3 albedo;
    float bumpiness;  // The slope of its fine detail.
};

Cover blend(Cover below, Cover above, float share) {
    vec3 albedo = mix(below.albedo, above.albedo, share);
    return Cover(albedo, mix(below.bumpiness, above.bumpiness, share));
}

// Woods keep to the gullies and the low ground, where there is water and shelter.
Cover plants(Site site) {
    float exposure = site.elevation + site.height / TREE_LINE_M + SPUR_EXPOSURE * site.ridge;
    vec3 turf = mix(GRASS, HEATH, smoothstep(0.0, 1.6, exposure + 0.3 * site.patchiness.y));
    Cover open = Cover(turf * exp2(0.15 * site.grain.y), 0.1);
    Cover woods = Cover(FOREST * exp2(0.45 * site.grain.x), 0.5);
    float wooded = WOODS_EXPOSURE - exposure + 0.22 * site.patchiness.x + 0.14 * site.grain.x;
    return blend(open, woods, smoothstep(-0.08, 0.08, wooded));
}

Cover rock(Site site) {
    float paleness = 0.55 + 0.25 * site.ridge + 0.14 * site.patchiness.y + 0.17 * site.grain.y;
    return Cover(mix(DARK_ROCK, PALE_ROCK, saturate(paleness)), 0.42);
}

Cover cover_at(Site site) {
    float rough_edge = 0.1 * site.patchiness.x + 0.1 * site.grain.y;
    float beach_top = BEACH_TOP_M * (1.0 + 2.0 * rough_edge);
    float above_beach = smoothstep(0.8, 1.0, site.height / max(beach_top, 0.5));
    Cover cover = blend(Cover(SAND * exp2(0.05 * site.grain.x), 0.02), plants(site), above_beach);

    // Soil holds on less the higher it is, and surf strips it from all but the gentlest shore.
    float soil_limit = STEEPEST_SOIL - SUMMIT_SOIL_LOSS * site.elevation
                   - 0.3 * site.height / TREE_LINE_M;
    soil_limit -= 0.2 * site.ridge;
    soil_limit = mix(STEEPEST_BEACH, soil_limit, smoothstep(0.0, 4.0 * BEACH_TOP_M, site.height));
    float bareness = smoothstep(-0.08, 0.08, site.steepness - soil_limit + rough_edge);
    cover = blend(cover, rock(site), bareness);
    // Fallen rock lies at the angle of repose, below the crags that shed it.
    float is_loose = 1.0 - smoothstep(0.04, 0.13, abs(site.steepness - REPOSE - 0.06));
    is_loose *= smoothstep(0.25, 0.5, site.elevation + rough_edge) * saturate(0.5 - site.ridge);
    cover = blend(cover, Cover(SCREE * exp2(0.1 * site.grain.x), 0.12), is_loose);

    float cold = site.height / SNOW_LINE_M - 0.25 * site.ridge - 0.3 * site.steepness;
    return blend(cover, Cover(SNOW, 0.05), smoothstep(0.78, 0.84, cold + 0.5 * rough_edge));
}

// The lie of the land at one place, which decides what covers it.

#include "terrain/heightmap.glsl"

#pragma from ocean.render.terrain.land_patterns import LandPattern, PATTERN_TEXELS
#pragma from ocean.render.terrain.woods import HIGHEST_WOODS, LOWEST_WOODS_M, TREE_LINE_M
#pragma from ocean.render.terrain.woods import LEAST_BARE_SUMMIT_M
#pragma switch(HAS_PICTURES)

#if HAS_LAND
uniform float tile_steppedness[MAX_TILES];
#pragma indexed(tile_steppedness)
#endif
uniform sampler2DArray land_patterns;
uniform sampler2DArray aerial_pictures;  // In sRGB, with premultiplied alpha.

const float PATCHES_TILE_M = 900.0;
const float GRAIN_TILE_M = 130.0;
// Turns a pattern off the axes, so that it does not repeat in step with the others.
const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
const float SPUR_EXPOSURE = 0.55;     // How much more exposed a spur is than a plain slope.
const float WOODS_EXPOSURE = 0.52;    // The most that trees put up with.
const float STEEPEST_SOIL = 1.3;      // The tangent of the steepest low slope that keeps its soil.
const float SUMMIT_SOIL_LOSS = 0.45;  // How much less that tangent is at the summit.
const float STEEPEST_BEACH = 0.3;     // The tangent of the steepest shore that keeps its sand.
const float SCOURED_M = 9.0;          // Surf strips the soil from a steep shore up to here.
const float PICTURE_ALBEDO = 0.6;     // Of white in an aerial picture.

struct Site {
    vec3 local;         // From the middle of its tile, in metres.
    float footprint;    // m
    float elevation;    // As a share of the summit's.
    vec2 slope;
    float ridge;        // From -1 in a gully to 1 on a spur.
    float steppedness;  // From 0 to 1: how far its rock may be cut into ledges.
    vec4 patches;       // Wide noise.
    vec4 grain;         // Finer noise.
    vec4 picture;       // An albedo, and the share that it has.
};

// `place` is in tiles of the pattern, and so is `footprint`.
vec4 land_pattern(int pattern, vec2 place, float footprint) {
    float level = log2(footprint * float(PATTERN_TEXELS) + 1e-9);
    return textureLod(land_patterns, vec3(place, pattern), level);
}

Site site_on(vec4 heightmap, int tile_index, vec2 position, float footprint) {
    Site site;
    vec4 tile = vec4(1.0);
    site.picture = vec4(0.0);
    site.steppedness = 0.0;
#if HAS_LAND
    tile = tile_places[tile_index];
    site.steppedness = tile_steppedness[tile_index];
#if HAS_PICTURES
    vec3 place = vec3(tile_place(tile, position), tile_index);
    vec4 picture = read_tile(aerial_pictures, place, footprint / tile.z);
    vec3 colour = pow(picture.rgb / max(picture.a, 1e-3) + 1e-6, vec3(2.2));
    site.picture = vec4(PICTURE_ALBEDO * colour, picture.a);
#endif
#endif
    site.local = vec3(position - tile.xy, heightmap.x).xzy;
    site.footprint = footprint;
    site.elevation = heightmap.x / max(tile.w, LEAST_BARE_SUMMIT_M);
    site.slope = heightmap.yz;
    site.ridge = heightmap.w;
    site.patches = noise_at(site.local.xz / PATCHES_TILE_M, footprint / PATCHES_TILE_M);
    site.grain = noise_at(TURN * site.local.xz / GRAIN_TILE_M, footprint / GRAIN_TILE_M);
    return site;
}

Site site_at(int tile_index, vec2 position, float footprint) {
    vec4 heightmap = vec4(0.0);
#if HAS_LAND
    heightmap = heightmap_at(tile_index, position, footprint);
#endif
    return site_on(heightmap, tile_index, position, footprint);
}

float exposure_of(Site site) {
    return site.elevation + site.local.y / TREE_LINE_M + SPUR_EXPOSURE * site.ridge;
}

// The tangent of the steepest slope that keeps its soil, which holds on less the higher it is.
float soil_limit(Site site) {
    float limit = STEEPEST_SOIL - SUMMIT_SOIL_LOSS * site.elevation - 0.2 * site.ridge;
    limit -= 0.3 * site.local.y / TREE_LINE_M;
    return mix(STEEPEST_BEACH, limit, smoothstep(0.0, SCOURED_M, site.local.y));
}

// Positive where it is too steep for soil.
float bareness_of(Site site) {
    float unevenness = 0.1 * site.patches.x + 0.08 * site.grain.w;
    return length(site.slope) - soil_limit(site) * (1.0 - unevenness);
}

// Positive in woods. They keep to the gullies and the low ground, where there is water and shelter,
// or else to what is dark green in a picture.
float woodedness_of(Site site) {
    float wooded = WOODS_EXPOSURE - exposure_of(site) + 0.17 * site.patches.w + 0.06 * site.grain.x;
    wooded = min(wooded, HIGHEST_WOODS - site.elevation);
    vec3 seen = site.picture.rgb + 1e-3;
    float dark_green = min(seen.g / max(seen.r, seen.b) - 1.12, 0.6 - 10.0 * luminance(seen));
    wooded = min(mix(wooded, dark_green, site.picture.a), -bareness_of(site));
    return min(wooded, 0.1 * (site.local.y - LOWEST_WOODS_M - 0.6 * abs(site.grain.x)));
}

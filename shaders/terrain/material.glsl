// The land's material at a pixel.

#include "core/gbuffer.glsl"
#include "core/noise.glsl"
#include "core/solid.glsl"
#include "terrain/ground.glsl"
#include "terrain/ground_cover.glsl"

const float PATCHES_TILE = 0.37;  // Of an island's tile.
const float GRAIN_TILE_M = 130.0;
const float GRIT_TILE_M = 17.0;
const float WET_BELOW_M = 0.4;
const float WET_WAVE_HEIGHTS = 0.3;
// Turns a pattern off the axes, so that it does not repeat in step with the others.
const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
const float GRIT_SHARE = 0.8;
const float PATCH_TILT = 0.06;  // How far the wide noise varies a slope, as a share of it.
const float WET_DARKENING = 0.45;

// Shadows are softer than the sun's disc makes them, since the height-shadow map is coarse.
float sun_visibility_at(vec4 height_shadow, float tile_width) {
    const float EDGE_SOFTNESS = 0.06;  // rad
    float penumbra = EDGE_SOFTNESS * height_shadow.z * tile_width;
    return smoothstep(-1.0, 1.0, (height_shadow.x - height_shadow.y) / penumbra);
}

// From above and from two sides, or the pattern would be drawn out into stripes down every cliff.
vec4 triplanar_noise(vec3 place, vec2 slope, float footprint) {
    vec3 facing = vec3(slope.x, 1.0, slope.y);
    return mat3x4(
        noise_at(TURN * place.zy, footprint),
        noise_at(TURN * place.xz, footprint),
        noise_at(TURN * place.xy + 0.37, footprint)
    ) * normalize(facing * facing);
}

// `wave_height` is the significant one, which sets how far up the shore is wet.
// `bare_rock` is the share that is too steep for sand to lie on under water.
Solid land_at(LandTexel seen, vec3 position, float wave_height, out float bare_rock) {
    Solid land = matt_solid(vec3(0.0, 1.0, 0.0), vec3(0.0));
#if HAS_ISLANDS
    vec4 tile = island_places[seen.island];
    vec3 place = vec3(tile_place(tile, position.xz), seen.island);
    float texels = float(textureSize(heightmaps, 0).x);
    vec4 heightmap = textureLod(heightmaps, place, log2(seen.footprint / tile.z * texels + 1e-9));
    vec4 height_shadow = textureLod(height_shadow_maps, place, 0.0);

    vec4 patches = noise_at(place.xy / PATCHES_TILE, seen.footprint / tile.z / PATCHES_TILE);
    vec3 local = position - vec3(tile.x, 0.0, tile.y);
    vec2 slope = heightmap.yz;
    vec4 grain = triplanar_noise(local / GRAIN_TILE_M, slope, seen.footprint / GRAIN_TILE_M);
    grain += GRIT_SHARE * triplanar_noise(local / GRIT_TILE_M, slope, seen.footprint / GRIT_TILE_M);
    slope += PATCH_TILT * length(slope) * patches.yz;
    Cover cover = cover_at(
        Site(position.y, position.y / tile.w, length(slope), heightmap.w, patches.xw, grain.xw)
    );
    slope += cover.bumpiness * (grain.yz * TURN);

    float wet_below = WET_BELOW_M + WET_WAVE_HEIGHTS * wave_height;
    float wetness = 1.0 - smoothstep(0.5, 1.0, position.y / wet_below + 0.15 * grain.w);
    land.normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    land.albedo = cover.albedo * (1.0 - WET_DARKENING * wetness);
    land.gloss = wetness;
    bare_rock = smoothstep(0.4, 0.7, length(heightmap.yz));
    land.sun_visibility = sun_visibility_at(height_shadow, tile.z);
    land.ambient_occlusion = height_shadow.w;
#endif
    return land;
}

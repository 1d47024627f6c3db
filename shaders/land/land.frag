// Shades the land, or gives its normals.

#include "land/cover.glsl"
#include "land/ground.glsl"
#include "lib/noise.glsl"
#include "surface/hit.glsl"
#include "surface/solid.glsl"

uniform sampler2D surface_hits;
uniform sampler2DArray reliefs;

const float PATCHES_TILE = 0.37;  // Of an island's tile.
const float GRAIN_TILE_M = 130.0;
const float GRIT_TILE_M = 17.0;
const float WET_BELOW_M = 0.4;
// Turns a pattern off the axes, so that it does not repeat in step with the others.
const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);

// Shadows are softer than the sun's disc makes them, since the chart is coarse.
float sunlit_share(vec4 chart, float tile_width) {
    const float SOFTNESS = 0.06;  // rad
    return smoothstep(-1.0, 1.0, (chart.x - chart.y) / (SOFTNESS * chart.z * tile_width));
}

// From above and from two sides, or the pattern would be drawn out into stripes down every cliff.
vec4 draped_noise(vec3 place, vec2 slope, float footprint) {
    vec3 facing = vec3(slope.x, 1.0, slope.y);
    return mat3x4(
        noise_at(TURN * place.zy, footprint),
        noise_at(TURN * place.xz, footprint),
        noise_at(TURN * place.xy + 0.37, footprint)
    ) * normalize(facing * facing);
}

void main() {
    LandHit hit = land_hit(texelFetch(surface_hits, ivec2(gl_FragCoord.xy), 0));
    vec3 position = position_at(hit.depth);
#if ISLANDS > 0
    vec4 tile = island_places[hit.island];
    vec3 place = vec3(tile_place(tile, position.xz), hit.island);
    float texels = float(textureSize(reliefs, 0).x);
    vec4 relief = textureLod(reliefs, place, log2(hit.footprint / tile.z * texels + 1e-9));
    vec4 chart = textureLod(charts, place, 0.0);

    vec4 patches = noise_at(place.xy / PATCHES_TILE, hit.footprint / tile.z / PATCHES_TILE);
    vec3 local = position - vec3(tile.x, 0.0, tile.y);
    vec4 grain = draped_noise(local / GRAIN_TILE_M, relief.yz, hit.footprint / GRAIN_TILE_M);
    grain += 0.8 * draped_noise(local / GRIT_TILE_M, relief.yz, hit.footprint / GRIT_TILE_M);
    vec2 slope = relief.yz + 0.06 * length(relief.yz) * patches.yz;
    Cover cover = cover_at(
        Site(position.y, position.y / tile.w, length(slope), relief.w, patches.xw, grain.xw)
    );
    slope += cover.bumpiness * (grain.yz * TURN);

    float wet_below = WET_BELOW_M + 0.3 * wave_height;
    float wetness = 1.0 - smoothstep(0.5, 1.0, position.y / wet_below + 0.15 * grain.w);
    Solid land;
    land.normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    land.albedo = cover.albedo * (1.0 - 0.45 * wetness);
    land.gloss = wetness;
    land.translucency = 0.0;
#if IS_UNDER
    vec3 bed = seabed_albedo(position.xz, max(-position.y, 0.0), hit.footprint);
    land.albedo = mix(bed, land.albedo, smoothstep(0.4, 0.7, length(relief.yz)));
#endif
    land.sun_share = sunlit_share(chart, tile.z);
    land.sky_share = chart.w;
    output_solid(land, position);
#endif
}

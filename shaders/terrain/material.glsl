// The land's material at a pixel, while it is dry.

#include "core/gbuffer.glsl"
#include "core/solid.glsl"
#include "core/view.glsl"
#include "terrain/ground_cover.glsl"

const vec3 BARK = vec3(0.1, 0.08, 0.06);
const float CRACK_WETNESS = 14.0;  // In deviations of the grain: the wet band climbs up cracks.
const float USUAL_OPENNESS = 0.85;
const float LEAF_TRANSLUCENCY = 0.35;
// Within these footprints the mesh no longer morphs, so rock can take the faces of its triangles.
const vec2 FACETED_M = vec2(0.04, 0.1);
const float FACET_SHARE = 0.65;
const float BOULDER_TONES = 9.0;
const float WORN_RELIEF = 0.4;  // The sea has smoothed a boulder.
const float BOUNCED_SHARE = 0.3;  // What hides the sky from a hollow lights it too.

struct Land {
    Solid solid;
    float bare_rock;  // The share that neither sand nor soil lies on.
    float grain;      // Standard normal noise.
};

// Shadows are softer than the sun's disc makes them, since the ground's maps are coarse.
float sun_visibility_at(vec4 height_shadow, float height, float tile_width) {
    const float EDGE_SOFTNESS = 0.04;  // rad
    float penumbra = EDGE_SOFTNESS * height_shadow.z * tile_width;
    return smoothstep(-1.0, 1.0, (height - height_shadow.y) / penumbra);
}

vec3 upward(vec2 slope) {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

Solid tree_solid(PropTexel seen, Site site) {
    vec3 leaves = leaf_colour(seen.tint);
    leaves = mix(leaves, site.picture.rgb * (0.8 + seen.tint), site.picture.a);
    Solid tree = matt_solid(seen.normal, seen.tint < -0.5 ? BARK : leaves);
    tree.translucency = LEAF_TRANSLUCENCY;
    tree.ambient_occlusion = seen.openness;
    tree.sun_visibility = smoothstep(0.15, 0.8, seen.openness);
    return tree;
}

// `washed` is how high up the shore the sea comes.
Land land_at(vec4 texel, vec3 position, float washed) {
    LandTexel seen = land_texel(texel);
    PropTexel prop = prop_texel(texel);
    bool is_boulder = is_prop(texel) && prop.tint > STONE_TINTS.x - 0.1 && prop.tint < -0.1;
    float footprint = is_boulder ? seen.depth / focal_length : TREE_SPACING_M;
    Site site = site_at(seen.tile, position.xz, is_prop(texel) ? footprint : seen.footprint);
    Strata strata = strata_at(site);
    site.local.y = position.y;
    Land land;
    land.grain = site.grain.w;
    float is_close = 1.0 - smoothstep(FACETED_M.x, FACETED_M.y, site.footprint);
    vec3 facing = mix(upward(site.slope), seen.facet, is_close);
    if (is_boulder) {
        facing = prop.normal;
        float tone = BOULDER_TONES * (prop.tint - STONE_TINTS.x) - 0.7;
        strata = Strata(0.0, vec2(0.0), 0.0, 1.0 - prop.openness, tone);
    }
    Cover cover = cover_at(site, strata, facing, is_boulder, washed + 1e-3, land.bare_rock);
    land.grain += CRACK_WETNESS * land.bare_rock * (cover.openness - USUAL_OPENNESS);
    float faceting = FACET_SHARE * is_close * land.bare_rock;
    vec3 normal = is_boulder ? facing : normalize(mix(upward(strata.slope), seen.facet, faceting));
    cover.tilt *= is_boulder ? WORN_RELIEF : 1.0;
    normal += cover.tilt - normal * dot(normal, cover.tilt);
    land.solid = matt_solid(normalize(normal), cover.albedo);
    land.solid.ambient_occlusion = square(cover.openness);
    land.solid.sun_visibility = min(1.25 * cover.openness, 1.0);
    if (is_prop(texel) && !is_boulder) {
        land.solid = tree_solid(prop, site);
    }
#if HAS_LAND
    vec4 tile = tile_places[seen.tile];
    vec2 place = tile_place(tile, position.xz);
    float beyond = length(beyond_rim(place)) * tile.z;
    vec4 height_shadow = height_shadow_at(GroundPlace(vec3(place, seen.tile), 1.0, beyond));
    height_shadow.x = beyond > 0.0 ? position.y : height_shadow.x;
    height_shadow.z *= saturate(1.001 - beyond / RIM_SHADOW_M);
    float height = is_prop(texel) ? position.y : height_shadow.x;
    land.solid.sun_visibility *= sun_visibility_at(height_shadow, height, tile.z);
    land.solid.ambient_occlusion *= height_shadow.w;
#endif
    land.solid.ambient_occlusion = mix(land.solid.ambient_occlusion, 1.0, BOUNCED_SHARE);
    return land;
}

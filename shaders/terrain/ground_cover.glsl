// What covers the land. The bare factors here only mix noises, to roughen an edge.

#include "terrain/ground_kinds.glsl"
#include "terrain/rock.glsl"

#pragma from ocean.render.terrain.woods import TREE_SPACING_M
#pragma from ocean.world.island_erosion import REPOSE

const float BEACH_TOP_M = 3.4;
const float GRIT_TILE_M = 17.0;
const float TUFT_TILE_M = 1.9;
const float GRAINS_TILE_M = 0.45;
const float CANOPY_TILE_M = 16.0 * TREE_SPACING_M;
const vec2 RIPPLE_HEADING = vec2(0.6, 0.8);

struct Cover {
    vec3 albedo;
    vec3 tilt;       // To add to the ground's normal.
    float openness;  // The share of the light that its own hollows leave it.
};

// Noise at two more scales.
struct Grit {
    vec4 coarse;
    vec4 fine;
};

Cover blend(Cover below, Cover above, float share) {
    return Cover(
        mix(below.albedo, above.albedo, share),
        mix(below.tilt, above.tilt, share),
        mix(below.openness, above.openness, share)
    );
}

// Of two covers, the one that stands higher shows. From afar their edge is a mixture.
float share_by_height(float lead, float footprint) {
    float softness = 0.03 + 0.2 * footprint / (footprint + 1.0);
    return smoothstep(-softness, softness, lead);
}

vec3 tilt_of(vec2 slope) {
    return -vec3(slope.x, 0.0, slope.y);
}

vec3 leaf_colour(float tint) {
    const vec3 DRY = vec3(1.45, 0.95, 1.15);  // Kinds of tree differ in hue, whatever their tone.
    vec3 green = mix(WOODLAND.dark_leaves, WOODLAND.pale_leaves, saturate(tint));
    return green * mix(vec3(1.0), DRY, square(abs(2.0 * fract(3.5 * tint + 0.75) - 1.0)));
}

// The sea smooths it as far as it has `washed`, and leaves weed there. Above, the wind ripples it.
Cover sand(Site site, Grit grit, float washed) {
    float dry = smooth_between(SAND.drying, site.local.y / washed + 0.06 * site.grain.x);
    float turns = dot(site.local.xz, RIPPLE_HEADING) / SAND.ripple_length;
    turns += 0.33 * grit.coarse.w + 0.05 * grit.fine.w + 1.2 * site.grain.w;
    float resolved = saturate(1.0 - 2.5 * site.footprint / SAND.ripple_length);
    // Their lee sides are short and steep.
    float ripple = 0.6 - 2.4 * square(fract(turns)) * saturate(7.0 - 7.0 * fract(turns));
    ripple *= resolved * saturate(0.7 + 0.4 * site.grain.x + 0.25 * grit.coarse.x);
    vec2 slope = SAND.ripple_relief * ripple * RIPPLE_HEADING;
    slope = dry * (slope + SAND.hummock_relief * grit.coarse.yz);
    slope += SAND.wet_relief * site.grain.yz;
    slope += mix(SAND.wet_relief, SAND.dry_relief, dry) * grit.fine.yz;

    vec4 grains = noise_at(site.local.xz / GRAINS_TILE_M, site.footprint / GRAINS_TILE_M);
    // The highest waves have each left a thread of wrack, and the wind has strewn some of it.
    float up_the_beach = site.local.y / washed + 0.05 * site.grain.w + 0.012 * grit.coarse.w;
    vec2 off_strands = abs(up_the_beach - SAND.strand_line - vec2(0.0, 0.22));
    vec2 strands = max(1.0 - SAND.strand_sharpness * off_strands, 0.0);
    float litter = 0.5 * (grit.fine.x + grit.fine.y + grains.x) + 0.35 * grit.coarse.x;
    litter += dot(strands * strands, vec2(2.6, 1.7));
    float blur = min(8.0 * site.footprint, 1.0);
    float wrack = smooth_between(SAND.wrack_onset + vec2(-blur, blur), litter);
    float mottle = site.grain.x + grit.coarse.x + grit.fine.z + 3.5 * grains.y;
    vec3 albedo = SAND.albedo * exp2(SAND.mottling * mottle);
    albedo = mix(albedo, SAND.wrack, SAND.wrack_cover * wrack);
    return Cover(albedo, tilt_of(slope), 1.0);
}

Cover turf(Site site, Grit grit) {
    float parched = exposure_of(site) + 0.3 * site.patches.y + 0.2 * (site.grain.w + grit.coarse.w);
    vec3 albedo = mix(TURF.grass, TURF.heath, smooth_between(TURF.parching, parched));
    albedo = mix(TURF.marram, albedo, smooth_between(TURF.marram_top, site.local.y / BEACH_TOP_M));
    float shelter = site.grain.x + 0.6 * grit.coarse.x - 0.8 * site.ridge;
    float scrub = smooth_between(TURF.scrub_onset, shelter);
    albedo = mix(albedo, leaf_colour(0.5), TURF.scrub_cover * scrub);
    albedo *= exp2(TURF.mottling * grit.fine.w);
    vec2 slope = (TURF.relief + TURF.tuft_relief * scrub) * (site.grain.yz + grit.coarse.yz);
    slope += TURF.tuft_relief * grit.fine.yz;
    return Cover(albedo, tilt_of(slope), TURF.openness + 0.1 * (grit.coarse.x + 2.0 * grit.fine.x));
}

// From afar its canopy, and from where trees are drawn, the shade under them.
Cover woodland(Site site, Grit grit, vec4 canopy) {
    float tint = 0.45 + 0.2 * site.patches.y + 0.15 * site.grain.w;
    vec3 tilt = tilt_of(WOODLAND.crown_relief * canopy.yz);
    Cover crowns = Cover(leaf_colour(tint), tilt, WOODLAND.crown_openness + 0.3 * canopy.w);
    vec3 litter = WOODLAND.litter * exp2(WOODLAND.litter_mottling * grit.fine.w);
    tilt = tilt_of(WOODLAND.litter_relief * grit.fine.yz);
    Cover ground = Cover(litter, tilt, WOODLAND.litter_openness + 0.15 * grit.coarse.x);
    return blend(ground, crowns, smooth_between(WOODLAND.closing, site.footprint));
}

// Rock's faces are pitted, and blotched with lichen where the sea does not reach.
Cover weathered(Rock rock, Site site, Grit grit, float washed) {
    float growth = 0.7 * grit.coarse.w + 0.6 * grit.fine.x + 0.4 * site.grain.x + 0.3 * rock.height;
    float lichen = smooth_between(STONE.lichen_onset, growth);
    lichen *= smooth_between(STONE.lichen_foot, site.local.y / washed);
    vec3 albedo = mix(rock.albedo, STONE.lichen, STONE.lichen_cover * lichen);
    albedo *= exp2(0.08 * grit.coarse.x + 0.14 * grit.fine.w - 0.15);
    vec3 tilt = rock.tilt + tilt_of(STONE.pit_relief * grit.fine.yz);
    return Cover(albedo, tilt, STONE.openness + 0.22 * rock.openness);
}

// Fallen rock lies at the angle of repose, below the crags that shed it.
float scree_share(Site site) {
    float miss = abs(length(site.slope) - REPOSE - SCREE.over_repose);
    float is_loose = 1.0 - smooth_between(SCREE.slope_miss, miss);
    is_loose *= smooth_between(SCREE.elevation, site.elevation + 0.1 * site.patches.x);
    return is_loose * saturate(0.4 - site.ridge);
}

// `washed` is how high the sea comes, and `bare_rock` the share that is neither sand nor soil.
Cover cover_at(
    Site site, Strata strata, vec3 normal, bool is_boulder, float washed, out float bare_rock
) {
    mat2x3 axes = rock_axes(site, normal);
    vec2 place = site.local * axes;
    float footprint = site.footprint;
    Grit grit = Grit(
        noise_at(place / GRIT_TILE_M, footprint / GRIT_TILE_M),
        noise_at(place * TURN / TUFT_TILE_M, footprint / TUFT_TILE_M)
    );
    vec2 in_canopy = site.local.xz / CANOPY_TILE_M;
    vec4 canopy = land_pattern(LAND_PATTERN_CANOPY, in_canopy, footprint / CANOPY_TILE_M);
    Rock rock = rock_at(site, axes);
    rock.albedo *= exp2(0.3 * strata.tone - 0.35 * strata.riser);

    float tufts = 0.12 * (site.patches.x + site.grain.x) + 0.1 * (grit.coarse.x + grit.fine.x);
    tufts += 0.12 * grit.fine.y;
    float inland = site.local.y / max(BEACH_TOP_M, 1.6 * washed) - 1.0;
    float grassy = share_by_height(min(inland + tufts, 4.0 * inland + 0.6), 10.0 * footprint);
    // Among rocks, sand lies only where the waves bring it.
    float stony = smooth_between(STONE.bareness, bareness_of(site));
    stony *= smooth_between(STONE.steepness, length(site.slope) / STEEPEST_BEACH);
    stony *= smooth_between(STONE.foot, site.local.y / washed + 0.1 * rock.height);
    Cover stone = weathered(rock, site, grit, washed);
    Cover cover = blend(blend(sand(site, grit, washed), stone, stony), turf(site, grit), grassy);
    vec3 rubble = SCREE.albedo * exp2(SCREE.mottling * (grit.coarse.x + grit.fine.x));
    cover = blend(cover, Cover(rubble, SCREE.relief * rock.tilt, 1.0), scree_share(site));
    float wooded = share_by_height(2.0 * woodedness_of(site) + 0.1 * canopy.x, footprint);
    cover = blend(cover, woodland(site, grit, canopy), wooded);

    // Blocks stand out of the soil, and turf and sand fill the cracks between them.
    float outcrop = min(length(site.slope), 1.0) * (0.16 * rock.height - 0.2 * rock.tilt.y);
    outcrop += 0.6 * strata.riser + 0.4 * abs(strata.rise);
    bare_rock = is_boulder ? 1.0 : share_by_height(bareness_of(site) + outcrop, 0.2 * footprint);
    cover = blend(cover, stone, bare_rock);
    bare_rock = max(bare_rock, stony * (1.0 - grassy));

    float cold = site.local.y / SNOW.line - 0.25 * site.ridge - 0.3 * length(site.slope);
    float snowy = smooth_between(SNOW.onset, cold + 0.05 * (site.patches.x - rock.height));
    cover = blend(cover, Cover(SNOW.albedo, SNOW.relief * cover.tilt, 1.0), snowy);
    // A picture gives the colour, and keeps the grain that it is too coarse to show.
    vec3 pictured = site.picture.rgb * exp2(0.08 * (grit.coarse.x + grit.fine.x));
    cover.albedo = mix(cover.albedo, pictured, site.picture.a);
    cover.openness = clamp(cover.openness * (1.0 - 0.5 * strata.shade), 0.08, 1.0);
    return cover;
}

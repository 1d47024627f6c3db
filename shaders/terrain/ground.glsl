// The ground anywhere. Each tile's maps have its neighbours in them too, so one read of the nearest
// is enough.

#include "lib/math.glsl"

#pragma from ocean.waves.coast.bathymetry import GIVING_WAY, MEANDERS
#pragma from ocean.render.core.bindings.terrain import MAX_TILES
#pragma switch(HAS_LAND)

uniform float seabed_depth;  // Away from any land.

#if HAS_LAND
uniform int tile_count;
uniform int outer_tile_count;  // The first ones, which lie within no other.
uniform int mainland_count;    // The first of those, which go on from their rims to the horizon.
// x, z, its width, and its summit's height.
uniform vec4 tile_places[MAX_TILES];
#pragma indexed(tile_places)
// Each tile alone: (height, dh/dx, dh/dz, ridge).
uniform sampler2DArray heightmaps;
// A layer for each tile holds the height; the height below which the sun is hidden; how far off
// what hides it is, in tiles; and the share of the sky that is open. The layers of
// surface/swell.glsl follow.
uniform sampler2DArray ground_maps;

vec2 tile_place(vec4 tile, vec2 position) {
    return (position - tile.xy) / tile.z + 0.5;
}
#endif

// Where to read `ground_maps` for a position.
struct GroundPlace {
    vec3 texel;
    float share;   // How far what is read there holds. The rest is open sea.
    float beyond;  // How far from the tile, in metres.
};

vec2 beyond_rim(vec2 place) {
    return max(abs(place - 0.5) - 0.5, 0.0);
}

// How far along the rim to read, so that the shore swings about as it goes on from there.
vec2 meander(vec2 beyond) {
    vec3 across = smoothstep(0.0, 1.0, abs(2.0 * fract(beyond.y / MEANDERS[0]) - 1.0));
    vec3 down = smoothstep(0.0, 1.0, abs(2.0 * fract(beyond.x / MEANDERS[0]) - 1.0));
    return MEANDERS[1] * mat2x3(1.0 - across, 1.0 - down);
}

GroundPlace ground_place(vec2 position) {
    GroundPlace nearest = GroundPlace(vec3(0.0), 0.0, 0.0);
#if HAS_LAND
    vec2 least = vec2(1e30);  // The remoteness of the nearest tile, and of the next.
    int i = 0;
    do {
        vec2 place = tile_place(tile_places[i], position);
        float gap = length(beyond_rim(place));
        float away = min(max(abs(place.x - 0.5), abs(place.y - 0.5)), 0.5) + gap;
        nearest.texel = away < least.x ? vec3(place, i) : nearest.texel;
        nearest.beyond = away < least.x ? gap * tile_places[i].z : nearest.beyond;
        least = vec2(min(least.x, away), min(least.y, max(least.x, away)));
    } while (++i < outer_tile_count);
    float yielding = smoothstep(0.0, GIVING_WAY, least.y - least.x);
    nearest.share = nearest.beyond > 0.0 ? yielding * float(nearest.texel.z < mainland_count) : 1.0;
    nearest.texel.xy += meander(beyond_rim(nearest.texel.xy));
#endif
    return nearest;
}

// The shadows at a tile's rim fade out over this distance from it.
const float RIM_SHADOW_M = 60.0;

vec4 height_shadow_at(GroundPlace place) {
    vec4 open_sea = vec4(-seabed_depth, -seabed_depth, 1.0, 1.0);
#if HAS_LAND
    float shading = place.share * saturate(1.0 - place.beyond / RIM_SHADOW_M);
    vec4 read = textureLod(ground_maps, place.texel, 0.0);
    return mix(open_sea, read, vec4(place.share, vec3(shading)));
#else
    return open_sea;
#endif
}

float ground_height(vec2 position) {
    return height_shadow_at(ground_place(position)).x;
}

// The share of the sun that the land leaves to the sea.
float land_shadow(vec4 height_shadow) {
#if HAS_LAND
    return 1.0 - smoothstep(-2.0, 6.0, height_shadow.y - max(height_shadow.x, 0.0));
#else
    return 1.0;
#endif
}

// The same for what floats or stands at a position.
float land_shadow(vec3 position) {
    vec4 height_shadow = height_shadow_at(ground_place(position.xz));
    return land_shadow(vec4(max(height_shadow.x, position.y), height_shadow.yzw));
}

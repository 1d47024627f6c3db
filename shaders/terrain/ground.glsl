// The ground anywhere, from the height-shadow maps. Each covers an island's tile, and has its
// neighbours in it too, so one read of the nearest is enough.

#pragma from ocean.scene.landmarks import MAX_ISLANDS
#pragma switch(HAS_ISLANDS)

uniform float seabed_depth;  // Away from any island.

#if HAS_ISLANDS
uniform int island_count;
// x, z, the width of its tile, and its summit's height.
uniform vec4 island_places[MAX_ISLANDS];
#pragma indexed(island_places)
// Each island alone: (height, dh/dx, dh/dz, ridge).
uniform sampler2DArray heightmaps;
// The height; the height below which the sun is hidden; how far off what hides it is, in tiles;
// and the share of the sky that is open.
uniform sampler2DArray height_shadow_maps;

vec2 tile_place(vec4 island_place, vec2 position) {
    return (position - island_place.xy) / island_place.z + 0.5;
}

vec4 height_shadow_at(vec2 position) {
    vec3 nearest = vec3(0.0);
    float least = 1e30;
    int i = 0;
    do {
        vec2 place = tile_place(island_places[i], position);
        float away = max(abs(place.x - 0.5), abs(place.y - 0.5));
        nearest = away < least ? vec3(place, i) : nearest;
        least = min(least, away);
    } while (++i < island_count);
    vec4 open_sea = vec4(-seabed_depth, -seabed_depth, 1.0, 1.0);
    return least < 0.5 ? textureLod(height_shadow_maps, nearest, 0.0) : open_sea;
}

float ground_height(vec2 position) {
    return height_shadow_at(position).x;
}
#endif

// The share of the sun that the land leaves to the sea at a position.
float land_shadow(vec2 position) {
#if HAS_ISLANDS
    return 1.0 - smoothstep(-2.0, 6.0, height_shadow_at(position).y);
#else
    return 1.0;
#endif
}

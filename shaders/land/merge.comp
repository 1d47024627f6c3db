// The ground over one island's tile, with any neighbours that reach into it.

#include "land/ground.glsl"
#include "land/layer.glsl"

uniform sampler2DArray reliefs;

vec4 value_at(vec2 place) {
    vec2 position = (place - 0.5) * own_place.z;
    float height = textureLod(reliefs, vec3(place, island), 0.0).x;
#if ISLANDS > 0
    for (int i = 0; i < ISLANDS; i++) {
        vec3 there = vec3(tile_place(island_places[i], position), i);
        height = max(height, textureLod(reliefs, there, 0.0).x);
    }
#endif
    return vec4(height, 0.0, 0.0, 0.0);
}

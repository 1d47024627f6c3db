// What objects do to the water: see ocean/render/objects/wake_map.py.

#include "core/bow_wave.glsl"

#pragma from ocean.render.core.bindings.objects import MAX_BOW_WAVES
#pragma switch(HAS_WAKE_MAP)

uniform sampler2D wake_marks;
uniform sampler2D wake_heights;
uniform mat3 to_wake_map;  // From (x, z, 1) to clip coordinates and a depth.
// Seen from low down, a texel of the map is longer than a bow wave, so these are not drawn on it.
uniform int bow_wave_count;
uniform mat2x4 bow_waves[MAX_BOW_WAVES];
#pragma indexed(bow_waves)

vec4 read_wake_map(sampler2D map, vec2 place) {
    vec3 seen = to_wake_map * vec3(place, 1.0);
    vec2 clip = seen.xy / max(seen.z, 1e-3);
    float inside = clamp(20.0 * (1.05 - max(abs(clip.x), abs(clip.y))), 0.0, 1.0);
    return inside * textureLod(map, 0.5 + 0.5 * clip, 0.0);
}

// (dx, height, dz), for cells of the given size.
vec3 wake_displacement(vec2 rest, float cell_size) {
    vec3 total = vec3(0.0);
#if HAS_WAKE_MAP
    total.y = read_wake_map(wake_heights, rest).x;
    for (int i = 0; i < bow_wave_count; i++) {
        Bow bow = bow_of(bow_waves[i][0], bow_waves[i][1]);
        vec2 wave = bow_wave(bow, (rest - bow.stem) * bow_axes(bow));
        wave *= 1.0 - smoothstep(vec2(1.2, 0.4), vec2(3.0, 1.0), vec2(cell_size / bow.height));
        total += vec3(wave.y * bow_axes(bow)[1], wave.x).xzy;
    }
#endif
    return total;
}

// The wakes' slopes along x and z, and how churned the water is: 1 for white.
vec3 wake_at(vec2 rest) {
#if HAS_WAKE_MAP
    return read_wake_map(wake_marks, rest).xyz;
#else
    return vec3(0.0);
#endif
}

// The share of the sun that objects leave to a point near the surface.
float object_shadow(vec3 position, vec3 toward_sun) {
#if HAS_WAKE_MAP
    // At a low sun, a small height would carry the point far along the shadow.
    vec2 on_still_sea = position.xz - toward_sun.xz * position.y / max(toward_sun.y, 0.25);
    return 1.0 - min(read_wake_map(wake_marks, on_still_sea).w, 1.0);
#else
    return 1.0;
#endif
}

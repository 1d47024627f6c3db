// What objects do to the water: see ocean/render/objects/wake_map.py.

#pragma switch(HAS_WAKE_MAP)

uniform sampler2D wake_marks;
uniform sampler2D wake_heights;
uniform mat3 to_wake_map;  // From (x, z, 1) to clip coordinates and a depth.

vec4 read_wake_map(sampler2D map, vec2 place) {
    vec3 seen = to_wake_map * vec3(place, 1.0);
    vec2 clip = seen.xy / max(seen.z, 1e-3);
    float inside = clamp(20.0 * (1.05 - max(abs(clip.x), abs(clip.y))), 0.0, 1.0);
    return inside * textureLod(map, 0.5 + 0.5 * clip, 0.0);
}

float wake_height(vec2 rest) {
#if HAS_WAKE_MAP
    return read_wake_map(wake_heights, rest).x;
#else
    return 0.0;
#endif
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

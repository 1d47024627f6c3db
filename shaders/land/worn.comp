// An island's shape after erosion, with some of the detail that was too fine for the lattice.

#include "land/weathering.glsl"
#include "lattice/kernel.glsl"

uniform sampler2D eroded;
uniform float amount;  // From 0 to 1.

// Four reads round off the creases between the lattice's cells.
vec2 height_and_water(vec2 place) {
    vec2 reach = 0.25 / vec2(textureSize(eroded, 0));
    vec2 total = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        total += textureLod(eroded, place + reach * (2.0 * vec2(i & 1, i >> 1) - 1.0), 0.0).xy;
    }
    return total / 4.0;
}

vec4 value_at(ivec2 cell) {
    vec2 unworn = texelFetch(shape, cell, 0).xy;
    vec2 place = 0.5 + ((vec2(cell) + 0.5) / vec2(target_size) - 0.5) / WORN_SHARE;
    vec2 found = height_and_water(place);
    float detail = (1.0 - 0.55 * amount) * (unworn.x - coarse_shape(place));
    float height = found.x / cells_per_unit(textureSize(eroded, 0).x) + detail;
    // Spurs are dry, and gullies are where the water gathers.
    float ridge = mix(unworn.y, clamp(0.9 - 0.24 * log2(found.y + 1.0), -1.0, 1.0), 0.6 * amount);
    float inside = 1.0 - smoothstep(0.45, 0.49, max(abs(place.x - 0.5), abs(place.y - 0.5)));
    vec2 worn = mix(unworn, vec2(height, ridge), inside);
    if (worn.x > 0.0) {
        atomicMax(highest_now, floatBitsToUint(worn.x));
    }
    return vec4(worn, 0.0, 0.0);
}

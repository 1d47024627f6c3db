// The shadows that objects cast on themselves. Each of the largest has a tile of one atlas.

#pragma from ocean.render.objects.shadow_atlas import SHADOW_TILES

uniform mat3 sun_axes;  // Its columns: two across the sunlight, and one toward the sun.
uniform sampler2DShadow shadow_atlas;
uniform float shadow_texel;  // As a share of a tile.

// From 0 to 1 on each axis. `offset` is from the object's centre, in its radii. A `tile` is its
// number, and the share of its side that is used.
vec3 in_shadow_atlas(vec3 offset, vec2 tile) {
    vec3 seen = 0.5 + vec3(0.495 * tile.yy, -0.49) * (offset * sun_axes);
    ivec2 corner = ivec2(int(tile.x) % SHADOW_TILES, int(tile.x) / SHADOW_TILES);
    return vec3((seen.xy + vec2(corner)) / float(SHADOW_TILES), seen.z);
}

// `slack` is how far, in radii, the drawn copy of the model may lie from the one that the sun saw.
float self_shadow(vec3 offset, vec3 normal, vec2 tile, float slack) {
    vec3 spread = vec3(0.6, 0.2, 0.0) * shadow_texel / float(SHADOW_TILES);
    // Lifted off the side that the sun is on, so that a face does not shade itself.
    vec3 lift = 2.0 * normal * sign(dot(normal, sun_axes[2])) + sun_axes[2];
    lift *= max(2.0 * shadow_texel / tile.y, slack);
    vec3 place = in_shadow_atlas(offset + lift, max(tile, 0.0));
    float lit = textureLod(shadow_atlas, place + spread, 0.0);
    lit += textureLod(shadow_atlas, place - spread, 0.0);
    return tile.x < 0.0 ? 1.0 : lit / 2.0;
}

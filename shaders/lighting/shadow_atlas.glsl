// The shadows of objects: see ocean/render/objects/shadow_atlas.py. A `sphere` is a body's centre
// and radius, and a `tile` is its corner and its side in the atlas. A side of 0 stands for none.

uniform mat3 sun_axes;  // Its columns: two across the sunlight, and one toward the sun.
uniform sampler2DShadow shadow_atlas;
uniform float shadow_texel;  // As a share of the atlas.

const float SHADOW_REACH_RADII = 200.0;

// From -1 to 1 on each axis.
vec3 in_sunlight(vec3 position, vec4 sphere) {
    vec3 seen = (position - sphere.xyz) * sun_axes / sphere.w;
    return seen * vec3(0.94, 0.94, -1.0 / SHADOW_REACH_RADII);  // A margin parts the tiles.
}

vec3 in_shadow_atlas(vec3 seen, vec3 tile) {
    vec3 place = 0.5 + 0.5 * seen;
    return vec3(tile.xy + tile.z * place.xy, place.z);
}

float past_tile(vec3 seen, vec3 tile) {
    vec3 place = in_shadow_atlas(seen, tile), spread = vec3(0.45, 0.2, 0.0) * shadow_texel;
    float lit = textureLod(shadow_atlas, place + spread, 0.0);
    return (lit + textureLod(shadow_atlas, place - spread, 0.0)) / 2.0;
}

// `slack` is how far, in radii, the drawn copy of the model may lie from the one that the sun saw.
float sun_on_body(vec3 position, vec3 normal, vec4 sphere, vec3 tile, float slack) {
    // Lifted off the side that the sun is on, so that a face does not shade itself.
    vec3 lift = 2.0 * normal * sign(dot(normal, sun_axes[2])) + sun_axes[2];
    lift *= sphere.w * max(2.0 * shadow_texel / max(tile.z, shadow_texel), slack);
    vec3 seen = clamp(in_sunlight(position + lift, sphere), -0.94, 0.94);
    return tile.z > 0.0 ? past_tile(seen, tile) : 1.0;
}

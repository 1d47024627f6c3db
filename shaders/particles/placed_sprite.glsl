// Lights a sprite that an earlier kernel has placed.

#include "core/waterline.glsl"
#include "particles/sprite_light.glsl"
#include "terrain/ground.glsl"

uniform sampler2D sprite_places;  // A position and a radius.

vec4 lit_sprite(ivec2 cell, float opacity, bool is_mist, vec2 rise_and_radius) {
    vec4 place = texelFetch(sprite_places, cell, 0);
    float depth = dot(place.xyz - vec3(0.0, camera_height, 0.0), camera_to_world[2]);
    opacity *= smoothstep(2.0, 8.0, depth / place.w) * float(!is_camera_under());
    float past_land = land_shadow(height_shadow_at(ground_place(place.xz)));
    SpriteLight light = sprite_light(place.xyz, opacity, float(!is_mist), past_land);
    return pack_sprite(light, rise_and_radius);
}

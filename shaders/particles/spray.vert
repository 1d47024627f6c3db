// A quad that faces the camera, for each sprite of one square.

#include "particles/spray_sprite.glsl"
#include "particles/sprite_vertex.glsl"

uniform sampler2D sprite_places;
uniform sampler2D sprite_lights;
uniform int square_index;
uniform float sprite_stretch;  // Its width over its height.
uniform vec2 mist_smear;     // Down the wind: how many radii longer a blown sprite is drawn.
uniform vec2 along_crests;   // In tiles of the billows for each metre.
uniform vec2 billow_origin;  // In tiles: where the camera is along the crests, and the tumbling.

const float MIST_FLATNESS = 0.75;
const float MIST_TILES = 0.12;  // Across its radius.

// In radii, across the view and down it. The wind draws mist out into wisps.
vec2 outline_at(vec2 corner, vec3 position, bool is_blown) {
    vec3 seen = (position - vec3(0.0, camera_height, 0.0)) * camera_to_world;
    vec3 downwind = vec3(mist_smear.x, 0.0, mist_smear.y) * camera_to_world;
    vec2 smear = downwind.xy - downwind.z * seen.xy / (length(seen) + 1e-3);
    vec2 rounded = corner * vec2(sprite_stretch, 1.0);
    vec2 wisp = MIST_FLATNESS * rounded + smear * dot(corner, direction_of(smear));
    return is_blown ? wisp : rounded;
}

void main() {
    ivec2 cell = ivec2(gl_VertexID / 6, square_index);
    vec4 sprite = texelFetch(sprite_places, cell, 0);
    vec2 rise_and_radius;
    SpriteLight light = unpack_sprite(texelFetch(sprite_lights, cell, 0), rise_and_radius);
    bool is_blown = sprite_at(cell).is_blown;

    float scale = length(along_crests);
    vec2 tiles = billow_origin + vec2(dot(sprite.xz, along_crests), scale * sprite.y);
    tiles = is_blown ? random3(~uvec3(cell, 1)).xy : tiles;
    vec2 scales = vec2(is_blown ? MIST_TILES / sprite.w : scale, rise_and_radius.y / sprite.w);
    Mass mass = Mass(vec3(tiles, rise_and_radius.x), scales);
    vec2 offset = sprite.w * outline_at(sprite_corner(), sprite.xyz, is_blown);
    emit(sprite.xyz, offset, sprite.w, light, mass, float(!is_blown));
}

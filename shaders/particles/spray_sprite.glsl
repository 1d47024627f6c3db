// A sprite of spray. Each keeps its place on the sea, within a square that follows the camera.

#include "core/view.glsl"
#include "lib/random.glsl"

#pragma from ocean.render.particles.spray import LOOP_SECONDS, SQUARES

uniform float spray_time;       // s, within LOOP_SECONDS.
uniform int blown_sprites;      // The first so many of each square are carried off by the wind.
uniform vec3 squares[SQUARES];  // How far the sea has slid past the camera in sides, and a side.

const float FEWEST_LIVES = 26.0;  // In a loop.
const float MORE_LIVES = 20.0;
const float SQUARE_AHEAD = 0.42;  // In sides: how far along the view the square's middle lies.

struct Sprite {
    vec2 in_square;  // From -0.5 to 0.5.
    vec2 rest;
    float side;      // Of its square, in metres.
    float age;       // From 0 to 1.
    float lift;      // From 0 to 1: how high it is thrown.
    bool is_blown;   // Or else it tumbles on a breaking front.
};

// `cell` is the sprite's number, and its square's.
Sprite sprite_at(ivec2 cell) {
    vec3 start = random3(uvec3(cell, 0));
    vec3 variety = random3(~uvec3(cell, 0));
    float lives = round(FEWEST_LIVES + MORE_LIVES * variety.z);
    vec2 ahead = SQUARE_AHEAD * camera_to_world[2].xz;

    Sprite sprite;
    sprite.age = fract(start.z + spray_time * lives / LOOP_SECONDS);
    sprite.side = squares[cell.y].z;
    sprite.in_square = fract(start.xy + squares[cell.y].xy - ahead + 0.5) - 0.5;
    sprite.rest = (sprite.in_square + ahead) * sprite.side;
    sprite.lift = variety.x;
    sprite.is_blown = cell.x < blown_sprites;
    return sprite;
}

// The square lies ahead of the camera, and a sprite fades out before it wraps to the other side.
float within_square(Sprite sprite) {
    return 1.0 - smoothstep(0.38, 0.5, max(abs(sprite.in_square.x), abs(sprite.in_square.y)));
}

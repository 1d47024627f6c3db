// What the fragment shaders of white water and of mist share.

#include "core/gbuffer.glsl"
#include "core/noise.glsl"
#include "lib/math.glsl"

in vec2 in_sprite;  // These are as particles/sprite_vertex.glsl has them.
in vec3 in_mass;
flat in vec3 depth_radius_solidity;
flat in vec4 sunlit;

// From 0 to 1: a sprite thins where it meets what is behind it.
float clearance() {
    float behind = gbuffer_at(gl_FragCoord.xy).z;
    float radii = (behind - depth_radius_solidity.x) / depth_radius_solidity.y;
    return behind == 0.0 ? 1.0 : saturate(0.5 + 0.8 * radii);
}

// `repeats` are across it and up it, against the billows.
vec4 grain_here(vec2 repeats) {
    return texture(noise_tile, vec3(repeats * in_mass.xy, NOISE_LAYER_FRACTAL));
}

// From 1 in a sprite's middle to 0 at its rim.
float body_here() {
    return saturate(1.0 - dot(in_sprite, in_sprite));
}

float mist_cover(vec4 grain) {
    return sunlit.a * square(body_here()) * max(0.8 + 0.4 * grain.w + 0.2 * grain.x, 0.0);
}

// Writes a boulder to the G-buffer.

#include "core/gbuffer.glsl"
#include "core/view.glsl"
#include "lighting/reflection_clip.glsl"

in vec3 position;
in vec3 from_middle;
flat in vec2 tile_and_tone;

out vec4 gbuffer_texel;

const float ROUNDING = 0.35;

void main() {
    vec3 face = normalize(cross(dFdx(position), dFdy(position)) + 1e-15 * UP);
    vec3 normal = normalize(faceforward(face, -from_middle, face) + ROUNDING * from_middle);
    float openness = saturate(0.75 + 0.9 * from_middle.y);
    float tint = mix(STONE_TINTS.x, STONE_TINTS.y, tile_and_tone.y);
    int tile = int(tile_and_tone.x);
    gbuffer_texel = pack_gbuffer(PropTexel(tile, normal, 1.0 / gl_FragCoord.w, tint, openness));
    discard_if_sunk(position.y);
}

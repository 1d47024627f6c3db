// Writes a buoy to the G-buffer: streaked with rust, and weedy by the waterline.

#include "core/gbuffer.glsl"
#include "core/noise.glsl"

#pragma switch(IS_REFLECTION)

in vec3 on_buoy;
in vec3 normal;
flat in vec4 material;

out vec4 gbuffer_texel;

const vec3 RUST = vec3(0.11, 0.04, 0.018);
const vec3 WEED = vec3(0.018, 0.028, 0.012);
const float WEED_TOP_M = 0.16;
const float MOTTLE_TILE_M = 2.3;
const float STREAK_TILE_M = 2.9;
const float STREAK_LENGTH_M = 23.0;
const float PAINT_GLOSS = 0.9;
const float RUST_DULLING = 0.8;

void main() {
    float footprint = length(fwidth(on_buoy)) / 2.0;
    vec2 around = on_buoy.xz * mat2(0.8, 0.6, -0.6, 0.8);
    vec4 mottle = noise_at((around + 0.7 * on_buoy.y) / MOTTLE_TILE_M, footprint / MOTTLE_TILE_M);
    vec2 streak_place = around / STREAK_TILE_M + on_buoy.y / STREAK_LENGTH_M;
    vec4 streaks = noise_at(streak_place, footprint / STREAK_TILE_M);
    float rusted = material.a * smoothstep(0.7, 2.3, streaks.x + 0.45 * mottle.x);
    float weedy = 1.0 - smoothstep(0.4, 1.0, on_buoy.y / WEED_TOP_M + 0.25 * streaks.w);
    vec3 albedo = material.rgb * exp2(0.08 * material.a * mottle.w);
    albedo = mix(mix(albedo, RUST, 0.85 * rusted), WEED, 0.92 * weedy);
    float gloss = PAINT_GLOSS - rusted * RUST_DULLING;
    ObjectTexel seen = ObjectTexel(normalize(normal), albedo, 1.0 / gl_FragCoord.w, gloss);
    gbuffer_texel = pack_gbuffer(seen);
#if IS_REFLECTION
    if (on_buoy.y < 0.0) {
        discard;
    }
#endif
}

// Records the buoy that a sample sees: streaked with rust, and weedy by the waterline.

#include "core/noise.glsl"
#include "core/gbuffer.glsl"

#pragma switch(IS_REFLECTION)

in vec3 on_buoy;
in vec3 normal;
flat in vec4 material;

out vec4 gbuffer_texel;

const vec3 RUST = vec3(0.11, 0.04, 0.018);
const vec3 WEED = vec3(0.018, 0.028, 0.012);
const float WEED_TOP_M = 0.16;

void main() {
    float footprint = length(fwidth(on_buoy)) / 2.0;
    vec2 around = on_buoy.xz * mat2(0.8, 0.6, -0.6, 0.8);
    vec4 mottle = noise_at((around + 0.7 * on_buoy.y) / 2.3, footprint / 2.3);
    vec4 streaks = noise_at(around / 2.9 + on_buoy.y / 23.0, footprint / 2.9);
    float rusted = material.a * smoothstep(0.7, 2.3, streaks.x + 0.45 * mottle.x);
    float weedy = 1.0 - smoothstep(0.4, 1.0, on_buoy.y / WEED_TOP_M + 0.25 * streaks.w);
    vec3 albedo = material.rgb * exp2(0.08 * material.a * mottle.w);
    albedo = mix(mix(albedo, RUST, 0.85 * rusted), WEED, 0.92 * weedy);
    gbuffer_texel = pack_gbuffer(ObjectTexel(normalize(normal), albedo, 1.0 / gl_FragCoord.w, 0.9 - rusted * 0.8));
#if IS_REFLECTION
    if (on_buoy.y < 0.0) {
        discard;
    }
#endif
}

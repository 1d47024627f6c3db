// Writes a box to the G-buffer: worn at its edges, mottled, and wet by the waterline.

#include "core/gbuffer.glsl"
#include "core/noise.glsl"
#include "lighting/reflection_clip.glsl"

in vec2 on_face;
in float height;
flat in vec2 face_halves;
flat in mat3 face_axes;
flat in vec4 face_material;

out vec4 gbuffer_texel;

const float MOTTLE_TILE_M = 5.0;
const vec2 STAIN_TILE_M = vec2(3.1, 23.0);
const float BEVEL_M = 0.025;
const float WET_BELOW_M = 0.14;
const vec3 WET_TINT = vec3(0.36, 0.4, 0.33);
const float MOTTLE_STOPS = 0.1;  // The deviation of log2 of the albedo, when fully weathered.
const float STAIN_STOPS = 0.14;

void main() {
    float footprint = length(fwidth(on_face)) / 2.0;
    float weathering = face_material.a;
    vec4 mottle = noise_at(on_face / MOTTLE_TILE_M, footprint / MOTTLE_TILE_M);
    float upright = 1.0 - abs(face_axes[2].y);
    float stain = upright * noise_at(on_face / STAIN_TILE_M, footprint / STAIN_TILE_M.x).w;
    float stops = MOTTLE_STOPS * mottle.x + STAIN_STOPS * stain;
    vec3 albedo = face_material.rgb * exp2(weathering * stops);

    float wetness = 1.0 - smoothstep(0.6, 1.0, height / WET_BELOW_M + 0.15 * stain);
    albedo *= mix(vec3(1.0), WET_TINT, wetness * weathering);

    vec2 to_edges = face_halves - abs(on_face);
    vec2 bevel = sign(on_face) * clamp((BEVEL_M - to_edges) / max(footprint, BEVEL_M), 0.0, 1.0);
    vec3 normal = normalize(face_axes * vec3(bevel + 0.03 * weathering * mottle.yz, 1.0));
    float roughness = mix(0.9, 0.35, max(1.0 - weathering, wetness));
    gbuffer_texel = pack_gbuffer(painted_texel(normal, albedo, 1.0 / gl_FragCoord.w, roughness));
    discard_if_sunk(height);
}

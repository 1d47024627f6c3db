// A model's material at a fragment.

#include "core/gbuffer.glsl"
#include "lighting/shadow_atlas.glsl"
#include "objects/ambient_occlusion.glsl"
#include "objects/corrugation.glsl"
#include "objects/model_pass.glsl"
#include "objects/normal_mapping.glsl"
#include "objects/weathering.glsl"

#pragma from ocean.render.objects.materials import Lighting

in vec3 position;  // These are as model.vert has them.
in vec4 on_body;
in vec3 on_model;
in vec3 normal;
in vec4 uv;
in vec4 colour;
flat in vec3 finish;
flat in vec4 glow;
flat in vec4 wet_line;
flat in vec4 sphere;
flat in vec4 tile_and_slack;
flat in vec4 right_and_length;
flat in vec3 body_up;

const float WEAR_LENGTH_M = 12.0;  // On a longer hull the wear grows coarser.
const float WET_DARKENING = 0.55;
const float WET_ROUGHNESS = 0.12;
const float RUST_ROUGHNESS = 0.85;

float wet_height(float hull_length) {
    float station = clamp(1.5 - 3.0 * on_body.z / hull_length, 0.0, 3.0);
    return dot(wet_line, max(1.0 - abs(station - vec4(0.0, 1.0, 2.0, 3.0)), 0.0));
}

ObjectTexel model_texel(vec3 base) {
    vec2 factors = finish.xy;
    float weathering = finish.z, hull_length = right_and_length.w;
    vec3 emission = glow.rgb;
#if HAS_MAPS
    emission *= read_map(emission_map, emission_layout, uv).rgb;
#endif
    vec3 smooth_normal = facing_normal(normal, position);
    float scale = sqrt(max(hull_length / WEAR_LENGTH_M, 1.0));
    Wear wear = wear_at(on_body.xyz, scale, wet_height(hull_length));
    // Water runs down a hull's outside, and leaves its floor dry.
    wear.wetness *= 1.0 - smoothstep(0.5, 0.8, smooth_normal.y);

    ObjectTexel seen;
    seen.normal = smooth_normal;
#if PASS == MODEL_PASS_CAMERA  // Waves blur such detail out of the other passes.
    seen.normal = bumped(smooth_normal, position, uv);
    factors *= read_map(roughness_map, roughness_layout, uv).gb;
#elif HAS_MAPS
    factors *= textureLod(roughness_map, vec2(0.5), 16.0).gb;
#endif
    seen.albedo = worn(base, wear, weathering) * mix(1.0, WET_DARKENING, wear.wetness);
    seen.depth = 1.0 / gl_FragCoord.w;
    seen.roughness = mix(factors.x, RUST_ROUGHNESS, weathering * wear.rust);
    seen.roughness = mix(seen.roughness, WET_ROUGHNESS, wear.wetness);
    seen.metallic = factors.y;
    float slack = tile_and_slack.w / 2.0;
    seen.sun_visibility = sun_on_body(position, smooth_normal, sphere, tile_and_slack.xyz, slack);
    seen.ambient_occlusion = 1.0;
#if PASS == MODEL_PASS_CAMERA
    mat3 axes = mat3(right_and_length.xyz, body_up, cross(right_and_length.xyz, body_up));
    seen.ambient_occlusion = ambient_occlusion(on_model, smooth_normal * axes);
#if HAS_WEAR
    vec4 ribs = corrugation(on_model, smooth_normal, axes);
    if (int(glow.w) == LIGHTING_CORRUGATED) {
        seen.normal = normalize(seen.normal + ribs.xyz);
        seen.albedo *= ribs.w;
    }
#endif
#endif
    seen.is_cloth = int(glow.w) == LIGHTING_CLOTH;
    // A texel has room for one colour, so what glows takes that of its light.
    seen.glow = max(emission.r, max(emission.g, emission.b));
    seen.albedo = mix(seen.albedo, emission / max(seen.glow, 1e-6), min(2.0 * seen.glow, 1.0));
    seen.is_unlit = int(glow.w) == LIGHTING_UNLIT;
    seen.albedo = seen.is_unlit ? base : seen.albedo;
    return seen;
}

// What the sea does to a hull: rust that runs down it, weed by its waterline, and a wet band.

#include "core/noise.glsl"
#include "objects/material_maps.glsl"
#include "objects/model_pass.glsl"

const vec3 RUST = vec3(0.085, 0.036, 0.02);
const vec3 WEED = vec3(0.018, 0.028, 0.012);
const float SALT_ALBEDO = 0.05;
const float CHIP_TILE_M = 0.55;
const float WEED_TOP_M = 0.16;
const float MOTTLE_TILE_M = 2.3;
const float STREAK_TILE_M = 2.9;
const float STREAK_LENGTH_M = 23.0;
const float SPLASH_M = 0.1;  // Even still water wets this much.

struct Wear {
    float rust;
    float weed;
    float salt;    // Dried spray, and paint that the sun has chalked.
    float grime;   // Standard normal.
    float wetness;
};

// A place as it is seen along the axis that its surface faces most, so a pattern does not smear.
vec2 face_on(vec3 place) {
    vec3 facing = abs(cross(dFdx(place), dFdy(place)));
    vec2 on_side = facing.x > facing.z ? place.zy : place.xy;
    return facing.y > max(facing.x, facing.z) ? place.xz : on_side;
}

// `scale` makes the patterns larger on a larger hull. `wet_height` is up it from its waterline.
Wear wear_at(vec3 on_body, float scale, float wet_height) {
    vec3 place = on_body / scale;
#if HAS_WEAR && PASS == MODEL_PASS_CAMERA  // Waves blur it out of the other passes.
    float footprint = length(fwidth(place)) / 2.0;
    vec2 around = place.xz * mat2(0.8, 0.6, -0.6, 0.8);
    vec2 on_face = face_on(place);
    vec4 mottle = noise_at(on_face / MOTTLE_TILE_M, footprint / MOTTLE_TILE_M);
    vec2 streak_place = around / STREAK_TILE_M + place.y / STREAK_LENGTH_M;
    vec4 streaks = noise_at(streak_place, footprint / STREAK_TILE_M);
    vec4 chips = noise_at(on_face / CHIP_TILE_M, footprint / CHIP_TILE_M);
#else
    vec4 mottle = vec4(0.0), streaks = vec4(0.0), chips = vec4(0.0);
#endif
    float rust = smoothstep(0.7, 2.3, streaks.x + 0.45 * mottle.x);
    rust = max(rust, smoothstep(1.9, 2.3, chips.x + 0.7 * mottle.x + 0.3 * streaks.x) / scale);
    float salt = smoothstep(-0.8, 2.2, mottle.y * 0.3 - mottle.w + 0.4 * (chips.w + streaks.z));
    float weed = 1.0 - smoothstep(0.4, 1.0, place.y / WEED_TOP_M + 0.2 * (streaks.w + chips.x));
    float above = (on_body.y - max(wet_height, 0.0)) / (SPLASH_M * scale) + 0.3 * streaks.y;
    float grime = 0.6 * (streaks.w + mottle.x) + 0.35 * (streaks.y + chips.y);
    return Wear(rust, weed, salt, grime, 1.0 - smoothstep(0.6, 1.4, above));
}

vec3 worn(vec3 albedo, Wear wear, float amount) {
    albedo *= exp2(-0.2 * amount * (1.0 + wear.grime));
    float chalked = max(max(albedo.r, albedo.g), albedo.b) + SALT_ALBEDO;
    albedo = mix(albedo, vec3(chalked), 0.035 * amount * wear.salt * (1.0 - wear.wetness));
    albedo = mix(albedo, RUST, 0.85 * amount * wear.rust);
    return mix(albedo, WEED, 0.92 * amount * wear.weed);
}

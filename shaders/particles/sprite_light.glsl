// The light of white water that is thrown up, as the camera gets it.

#include "core/gbuffer.glsl"
#include "core/light.glsl"
#include "sky/aerial_perspective.glsl"
#include "sky/cloud_shadow.glsl"

struct SpriteLight {
    vec3 sunlit;
    vec3 shaded;  // In its deepest hollows.
    float opacity;
};

const float MIST_ASYMMETRY = 0.45;  // Of the phase function.
const float SOLID_SUN_SHARE = 0.62;
// Light that reaches a hollow has crossed water, which takes the red: of the sky's, and the sun's.
const vec3 HOLLOW_SKY_SHARE = vec3(0.38, 0.375, 0.345);
const vec3 HOLLOW_SUN_SHARE = vec3(0.04, 0.05, 0.052);
const float BRIGHTEST_PACKED = 16.0;  // Times `pre_exposure`.

// White water is thick enough to send the light every way, and mist sends it onward.
SpriteLight sprite_light(vec3 position, float opacity, float solidity, float sun_visibility) {
    vec3 offset = position - vec3(0.0, camera_height, 0.0);
    vec3 ray = normalize(offset);
    float onward = 0.3 + 2.0 * henyey_greenstein(dot(ray, sun_direction), MIST_ASYMMETRY);
    vec3 sun = sun_visibility * cloud_shadow(position) * sun_irradiance;
    vec3 sunlit = sky_irradiance + mix(onward, SOLID_SUN_SHARE, solidity) * sun;
    vec3 shaded = HOLLOW_SKY_SHARE * sky_irradiance + HOLLOW_SUN_SHARE * sun;
    return SpriteLight(
        aerial_perspective(sunlit / PI, ray, length(offset), position.y),
        aerial_perspective(shaded / PI, ray, length(offset), position.y),
        opacity
    );
}

// With a sprite's height in its mass, and its radius, as shares of the mass's height.
vec4 pack_sprite(SpriteLight light, vec2 rise_and_radius) {
    float scale = pre_exposure / BRIGHTEST_PACKED;
    float sunlit = pack_bytes(sqrt(scale * light.sunlit));
    float shaded = pack_bytes(sqrt(scale * light.shaded));
    return vec4(sunlit, shaded, pack_bytes(vec3(rise_and_radius / 2.0, 0.0)), light.opacity);
}

SpriteLight unpack_sprite(vec4 texel, out vec2 rise_and_radius) {
    vec3 sunlit = unpack_bytes(texel.x), shaded = unpack_bytes(texel.y);
    float scale = BRIGHTEST_PACKED / pre_exposure;
    rise_and_radius = 2.0 * unpack_bytes(texel.z).xy;
    return SpriteLight(scale * sunlit * sunlit, scale * shaded * shaded, texel.w);
}

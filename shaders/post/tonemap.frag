// From linear radiance to 8-bit sRGB, as a camera develops it: exposure, bloom, local contrast,
// colour, a tone curve, and dither.

#include "lib/math.glsl"
#include "post/exposure.glsl"
#include "post/meniscus.glsl"

#pragma from ocean.render.post.passes import BLOOM_SHARE, BLURRED_TOTAL
#pragma switch(KEEPS_HUE)

uniform sampler2D radiance;  // Its alpha is 0 on water.
uniform sampler2D bloom;  // In alpha, the root of the luminance around, times BLURRED_TOTAL.
uniform float purest_peak;  // No light of one pure colour is let be brighter than this.

out vec4 colour;

const float LOCAL_CONTRAST = 0.3;  // The gain for each unit of lightness over that around.
const float MIDDLE_LIGHT = 0.3;
// Where all around is brighter than this, the exposure is held back, so that glitter keeps its
// texture. All but water is held back far less, or the sun would lose its glow.
const float GLARING = 1.1;
const vec2 GLARE_HOLDS = vec2(0.9, 0.25);
const float GLARE_GROWTH = 0.012;  // So that brighter glitter still shows as brighter.
const float GLARE_CONTRAST = 0.7;
// Cameras render the sky nearer cyan than it measures. Each line sums to 1, so grey stays grey.
const mat3 COLOUR_RENDERING = mat3(
     1.03,  0.02, -0.05,
    -0.03,  1.00,  0.03,
     0.00, -0.03,  1.03
);
// A sensor's colours overlap, so very bright light of any colour ends up white.
const float CROSSTALK = 0.05;
const float CROSSTALK_ONSET = 3.0;
// Pale colours gain this much saturation, which those that are `VIVID` already do not.
const float VIBRANCE = 0.5;
const float VIVID = 0.5;
const float BRIGHTEST = 1e6;
const float IMPURE_GROWTH = 3.6;

// From 0 to 1. It is about even in stops around a middle grey.
float lightness(float exposed) {
    return exposed / (exposed + MIDDLE_LIGHT);
}

float local_gain(float own, float around, float is_dry) {
    // Glitter must not darken the sky or a hull beside it.
    around = mix(around, min(around, max(own, GLARING)), is_dry);
    float hold = mix(GLARE_HOLDS.x, GLARE_HOLDS.y, is_dry);
    float held = 1.0 / (1.0 + hold * max(around - GLARING, 0.0));
    float sharpened = mix(1.0, min(own / (around + 1e-6), 2.0), GLARE_CONTRAST * (1.0 - held));
    float contrast = 1.0 + LOCAL_CONTRAST * (lightness(own) - lightness(around));
    return mix(held, 1.0, GLARE_GROWTH) * sharpened * contrast;
}

// A ship's lamp keeps its colour however bright it is.
vec3 with_hue_kept(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 1e-9));
    float impurity = (light.r + light.g + light.b) / peak - 1.0;
    float allowed = purest_peak + square(square(square(IMPURE_GROWTH * impurity)));
    return light * min(allowed / peak, 1.0);
}

// From light straight to its sRGB code: a toe, middle tones as sRGB has them, and a shoulder that
// reaches white. One rational curve costs a software driver half as much as a curve and a power.
vec3 tone_curve(vec3 light) {
    vec3 root = sqrt(light);
    return 1.03 * light * (0.25 + light) / (0.036 + 0.155 * root + light * (0.25 + light));
}

vec3 developed(vec3 light) {
#if KEEPS_HUE
    light = with_hue_kept(light);
#endif
    light = clamp(light * COLOUR_RENDERING, 0.0, BRIGHTEST);
    float brightness = luminance(light);
    light += CROSSTALK * square(brightness) / (brightness + CROSSTALK_ONSET);
    vec3 code = tone_curve(light);
    float peak = max(max(code.r, code.g), max(code.b, 1e-3));
    float saturation = 1.0 - min(min(code.r, code.g), code.b) / peak;
    return code + VIBRANCE * saturate(1.0 - saturation / VIVID) * (code - luminance(code));
}

// Interleaved gradient noise (Jimenez 2014), of one 8-bit step. It hides banding in the sky.
float dither(vec2 pixel) {
    float noise = fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
    return (noise - 0.5) / 255.0;
}

void main() {
    vec4 own = finite_or_zero(texelFetch(radiance, ivec2(gl_FragCoord.xy), 0));
#if MAY_BE_UNDERWATER
    own.rgb = through_meniscus(radiance);
#endif
    vec4 around = textureLod(bloom, gl_FragCoord.xy / picture_size, 0.0);
    vec3 light = max(own.rgb * channel_gains, 0.0);
    light *= local_gain(luminance(light), square(around.a / BLURRED_TOTAL), saturate(own.a));
    light += BLOOM_SHARE * around.rgb;
    colour = vec4(developed(light) + dither(gl_FragCoord.xy), 1.0);
}

// From linear radiance to 8-bit sRGB: exposure, a filmic curve, and dither.

#include "lib/maths.glsl"
#include "sky/light.glsl"

uniform sampler2D radiance;

out vec4 colour;

// Film's dyes overlap, so very bright light of any colour ends up white.
const float CROSSTALK = 0.08;
const float TOE = 0.012;

// A soft toe, nearly linear middle tones, and a long shoulder that never clips.
vec3 film_curve(vec3 light) {
    vec3 toed = light * (light + TOE / 2.0) / (light + TOE);
    return toed * inversesqrt(1.0 + toed * (0.35 + toed));
}

vec3 tone_map(vec3 light) {
    vec3 mixed = mix(light, vec3(luminance(light)), CROSSTALK);
    vec3 developed = film_curve(mixed);
    return clamp(mix(developed, vec3(luminance(developed)), -CROSSTALK), 0.0, 1.0);
}

vec3 encode_srgb(vec3 light) {
    vec3 curve = 1.055 * pow(max(light, 1e-9), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

// Interleaved gradient noise (Jimenez 2014), of one 8-bit step. It hides banding in the sky.
float dither(vec2 pixel) {
    float noise = fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
    return (noise - 0.5) / 255.0;
}

void main() {
    vec3 light = exposure * texelFetch(radiance, ivec2(gl_FragCoord.xy), 0).rgb;
    colour = vec4(encode_srgb(tone_map(light)) + dither(gl_FragCoord.xy), 1.0);
}

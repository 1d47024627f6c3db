// From linear radiance to 8-bit sRGB: exposure, a filmic curve, and dither.

#include "lib/maths.glsl"
#include "sky/light.glsl"

uniform sampler2D radiance;

out vec4 colour;

// Film's dyes overlap, so very bright light of any colour ends up white.
const float CROSSTALK = 0.05;
const float BRIGHTEST = 1e6;

// From light straight to its sRGB code: a soft toe, middle tones as sRGB has them, and a long
// shoulder. One rational curve costs a software driver half as much as a curve and then a power.
vec3 film_curve(vec3 light) {
    vec3 root = sqrt(light);
    return light * (0.7155 + light) / (0.0456 + 0.3847 * root + light * (0.6547 + light));
}

vec3 tone_map(vec3 light) {
    vec3 mixed = mix(light, vec3(luminance(light)), CROSSTALK);
    vec3 developed = film_curve(clamp(mixed, 0.0, BRIGHTEST));
    // Gives back to the middle tones the saturation that crosstalk took.
    return mix(developed, vec3(luminance(developed)), -2.0 * CROSSTALK);
}

// Interleaved gradient noise (Jimenez 2014), of one 8-bit step. It hides banding in the sky.
float dither(vec2 pixel) {
    float noise = fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
    return (noise - 0.5) / 255.0;
}

void main() {
    vec3 light = exposure * texelFetch(radiance, ivec2(gl_FragCoord.xy), 0).rgb;
    colour = vec4(tone_map(light) + dither(gl_FragCoord.xy), 1.0);
}

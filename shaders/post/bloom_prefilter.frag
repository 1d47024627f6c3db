// The light that is too bright for the picture, which a lens spreads as bloom. In alpha is the
// root of the luminance, which local contrast needs blurred too.

#include "lib/math.glsl"
#include "post/exposure.glsl"

uniform sampler2D radiance;
uniform ivec2 target_size;

out vec4 excess;

const float WHITE = 1.5;
// A glint and the sun count as no brighter than this, or each would flood the picture.
const float BRIGHTEST = 70.0;
const float BRIGHTEST_DRY = 3.5;  // For local contrast, which would draw a dark ring round the sun.

void main() {
    vec4 total = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 place = gl_FragCoord.xy + 0.5 * vec2(i & 1, i >> 1) - 0.25;
        vec4 texel = textureLod(radiance, place / vec2(target_size), 0.0);
        // Blurring would spread one bad pixel over a fifth of the picture.
        vec3 light = max(finite_or_zero(vec4(channel_gains, 1.0) * texel).rgb, 0.0);
        float brightness = luminance(light);
        float over = max(brightness - WHITE, 0.0);
        total.a += sqrt(min(brightness, texel.a > 0.5 ? BRIGHTEST_DRY : BRIGHTEST));
        total.rgb += light / max(brightness, WHITE) * over / (1.0 + over / BRIGHTEST);
    }
    excess = total / 4.0;
}

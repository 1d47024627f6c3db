// The thin lens. A blur is the radius of its circle in heights of a pixel, and is negative for what
// is nearer than the focus.

#include "core/gbuffer.glsl"
#include "core/view.glsl"
#include "post/exposure.glsl"

uniform float far_blur;    // At infinity.
uniform float blur_metres; // A depth's is `far_blur - blur_metres / depth`.
uniform float widest_blur;

// Exposed light above this is drawn as discs, where a blur is wide enough to show one.
const float HIGHLIGHT = 3.0;
const vec2 DISC_BLURS = vec2(1.2, 2.2);

// The nearest of nine samples counts, or a sharp outline would lose its smoothed pixels.
float blur_at(ivec2 pixel) {
    float nearness = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 beside = pixel + ivec2(i % 3, i / 3) - 1;
        float depth = texelFetch(gbuffer, clamp(beside, ivec2(0), ivec2(picture_size) - 1), 0).z;
        nearness = max(nearness, depth > 0.0 ? 1.0 / depth : 0.0);
    }
    return clamp(far_blur - blur_metres * nearness, -widest_blur, widest_blur);
}

float highlight_share(vec3 light, float blur) {
    float excess = 1.0 - HIGHLIGHT / max(luminance(light * channel_gains), HIGHLIGHT);
    return excess * smooth_between(DISC_BLURS, abs(blur));
}

// How far a tap is clearly nearer than a pixel, from 0 to 1, by their blurs.
float is_before(float tap, float own) {
    return saturate((own - tap) / (1.0 + 0.2 * abs(own)) - 1.0);
}

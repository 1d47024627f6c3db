// A face's light, as a lens bends it, through a filter that keeps it sharp.

#include "lib/math.glsl"
#include "post/lens_patch.glsl"

uniform ivec2 target_size;

out vec4 light;

// A glint is so bright that the filter would ring it with black. So it keeps this share of what a
// linear one gives.
const float LEAST_SHARE = 0.7;

// Catmull and Rom's cubic, in five linear reads. Its four corners weigh too little to matter.
vec4 cubic_at(vec2 place) {
    vec2 first = floor(place - 0.5) + 0.5;
    vec2 along = place - first;
    vec2 before = -0.5 * along * (1.0 - along) * (1.0 - along);
    vec2 after = -0.5 * along * along * (1.0 - along);
    vec2 inner = 1.0 - before - after;
    vec2 middle = first + along * (0.5 + along * (2.0 - 1.5 * along)) / inner;
    vec4 weights = vec4(before.x, after.x, before.y, after.y) * inner.yyxx;
    vec4 total = inner.x * inner.y * linear_at(middle);
    total += weights.x * linear_at(vec2(first.x - 1.0, middle.y));
    total += weights.y * linear_at(vec2(first.x + 2.0, middle.y));
    total += weights.z * linear_at(vec2(middle.x, first.y - 1.0));
    total += weights.w * linear_at(vec2(middle.x, first.y + 2.0));
    return total / (inner.x * inner.y + dot(weights, vec4(1.0)));
}

void main() {
    LensPixel pixel = lens_pixel();
    // Where the lens squeezes the picture, a pixel covers several texels along its radius.
    vec2 outward = normalize(gl_FragCoord.xy - vec2(target_size) / 2.0 + 1e-3);
    float squeeze = min(length(mat2(dFdx(pixel.place), dFdy(pixel.place)) * outward), 4.0);
    vec2 spread = outward * max(squeeze - 1.0, 0.0) / 3.0;
    vec4 sharp = (cubic_at(pixel.place - spread) + cubic_at(pixel.place + spread)) / 2.0;
    light = pixel.share * finite_or_zero(max(sharp, LEAST_SHARE * linear_at(pixel.place)));
}

// Sums the highlights in a block of pixels: their light, and their mean place and blur.
// Even columns of the target hold the first, and odd ones the second.

#include "post/defocus.glsl"

uniform sampler2D radiance;
uniform sampler2D dim;
uniform int block;

out vec4 sum;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) / ivec2(2, 1) * block;
    vec3 light = vec3(0.0);
    vec4 moments = vec4(0.0);
    for (int i = 0; i < block * block; i++) {
        ivec2 pixel = corner + ivec2(i % block, i / block);
        ivec2 inside = min(pixel, ivec2(picture_size) - 1);
        vec4 kept = texelFetch(dim, inside, 0);
        vec3 excess = max(finite_or_zero(texelFetch(radiance, inside, 0)).rgb - kept.rgb, 0.0);
        excess *= float(pixel == inside);
        light += excess;
        moments += luminance(excess) * vec4(vec2(pixel) + 0.5, kept.a, 1.0);
    }
    sum = (int(gl_FragCoord.x) & 1) == 0 ? vec4(light, moments.w) : moments / max(moments.w, 1e-30);
}

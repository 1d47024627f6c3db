// Blurs each pixel over its own circle, and then lays over it whatever nearer blur reaches it.

#include "post/defocus.glsl"

uniform sampler2D radiance;
uniform sampler2D dim;       // From post/defocus_split.frag.
uniform sampler2D weighted;  // From post/defocus_weigh.frag.
uniform sampler2D reach;     // From post/defocus_reach.frag.
uniform float reach_pixels;  // The width of its texels.
uniform int taps;

out vec4 blurred;

const float GOLDEN_TURNS = 0.381966;

// Taps that cover a unit disc evenly. Each pixel turns them, so that too few show as grain.
vec2 tap_place(int tap, float turn) {
    return sqrt((float(tap) + 0.5) / float(taps)) * phasor(GOLDEN_TURNS * float(tap) + turn);
}

vec2 in_picture(vec2 offset) {
    return (gl_FragCoord.xy + offset / vec2(pixel_width, 1.0)) / picture_size;
}

vec3 own_circle(vec4 own) {
    float radius = abs(own.a), spacing = radius * sqrt(PI / float(taps)), wider = radius + 1.0;
    vec2 to_half = picture_size / vec2(2 * textureSize(weighted, 0));
    vec4 total = 1e-3 * vec4(own.rgb, 1.0);
    for (int i = 0; i < taps; i++) {
        vec2 offset = radius * tap_place(i, 0.0), place = in_picture(offset);
        vec4 fine = textureLod(dim, place, 0.0);
        vec4 coarse = textureLod(weighted, place * to_half, log2(max(spacing / 2.5, 1.0)));
        // The mipmaps hold next to nothing of what is much sharper than this pixel.
        float is_held = saturate(spacing - 1.5) * saturate(4.0 * abs(fine.a) / wider - 1.0);
        vec3 light = mix(fine.rgb, coarse.rgb / coarse.a, is_held);
        // What is a little nearer spreads over its own circle, and not over this one.
        float narrower = min(square(wider / (abs(fine.a) + 1.0)), 2.0);
        float reaches = narrower * saturate(abs(fine.a) - length(offset) + 1.0);
        float weight = (fine.a < own.a ? reaches : 1.0) * (1.0 - is_before(fine.a, own.a));
        total += weight * vec4(light, 1.0);
    }
    return total.rgb / total.a;
}

// Its colour, and its cover in alpha.
vec4 nearer_blur(float own) {
    float radius = max(-texelFetch(reach, ivec2(gl_FragCoord.xy / reach_pixels), 0).a, abs(own));
    float turn = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    vec4 total = vec4(0.0);
    for (int i = 0; i < taps; i++) {
        vec2 offset = radius * tap_place(i, turn);
        vec2 inside = clamp(in_picture(offset) * picture_size, vec2(0.5), picture_size - 0.5);
        vec4 tap = texelFetch(dim, ivec2(inside), 0);
        float covers = is_before(tap.a, own) * saturate(abs(tap.a) - length(offset) + 0.5);
        total += covers / max(square(tap.a), 1.0) * vec4(tap.rgb, 1.0);
    }
    return vec4(total.rgb / max(total.a, 1e-9), min(total.a * square(radius) / float(taps), 1.0));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 own = texelFetch(dim, pixel, 0), nearer = nearer_blur(own.a);
    vec3 light = mix(own.rgb, own_circle(own), smoothstep(0.3, 0.8, abs(own.a)));
    // The tone mapping knows water by its alpha.
    blurred = vec4(mix(light, nearer.rgb, nearer.a), texelFetch(radiance, pixel, 0).a);
}

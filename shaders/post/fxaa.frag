// Smooths jagged edges by blurring along them, as FXAA does (Lottes 2009).

#include "lib/math.glsl"

uniform sampler2D jagged;

out vec4 colour;

const float LONGEST_PIXELS = 2.5;
const float FAINTEST_EDGE = 0.04;

float green_at(int right, int down) {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + ivec2(right, down);
    return texelFetch(jagged, clamp(pixel, ivec2(0), textureSize(jagged, 0) - 1), 0).g;
}

void main() {
    vec4 own = texelFetch(jagged, ivec2(gl_FragCoord.xy), 0);
    vec4 corners = vec4(green_at(-1, -1), green_at(1, -1), green_at(-1, 1), green_at(1, 1));
    vec2 gradient = vec2(dot(corners, vec4(-1, 1, -1, 1)), dot(corners, vec4(-1, -1, 1, 1)));
    // The more nearly level or upright an edge is, the longer its steps are.
    float least = min(abs(gradient.x), abs(gradient.y));
    vec2 along = vec2(-gradient.y, gradient.x);
    along /= 2.0 * least + length(gradient) / LONGEST_PIXELS + 1e-6;
    vec2 size = vec2(textureSize(jagged, 0));
    vec4 ahead = textureLod(jagged, (gl_FragCoord.xy + along / 2.0) / size, 0.0);
    vec4 behind = textureLod(jagged, (gl_FragCoord.xy - along / 2.0) / size, 0.0);
    float strength = smoothstep(FAINTEST_EDGE, 4.0 * FAINTEST_EDGE, length(gradient));
    colour = mix(own, (ahead + behind) / 2.0, 0.75 * strength);
}

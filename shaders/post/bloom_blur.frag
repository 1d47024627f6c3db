// Blurs one level of the bloom into the next larger or smaller.

uniform sampler2D source;
uniform ivec2 target_size;
uniform float share;

out vec4 blurred;

void main() {
    vec2 reach = 0.5 / vec2(min(target_size, textureSize(source, 0)));
    vec2 centre = gl_FragCoord.xy / vec2(target_size);
    blurred = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 offset = reach * (2.0 * vec2(i & 1, i >> 1) - 1.0);
        blurred += share / 4.0 * textureLod(source, centre + offset, 0.0);
    }
}

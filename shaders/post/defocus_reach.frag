// The least alpha in a box of texels, which is the widest blur of anything before the focus.

uniform sampler2D source;
uniform ivec2 stride;  // Source texels for each of the target's.
uniform ivec2 margin;

out vec4 least;

void main() {
    ivec2 first = stride * ivec2(gl_FragCoord.xy) - margin, size = stride + 2 * margin;
    least = vec4(0.0);
    for (int i = 0; i < size.x * size.y; i++) {
        ivec2 texel = first + ivec2(i % size.x, i / size.x);
        texel = clamp(texel, ivec2(0), textureSize(source, 0) - 1);
        least.a = min(least.a, texelFetch(source, texel, 0).a);
    }
}

// Light times its blur, at half the size. In mipmaps of this, what is sharp does not leak out.

uniform sampler2D dim;

out vec4 weighted;

void main() {
    weighted = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = 2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1);
        vec4 texel = texelFetch(dim, min(pixel, textureSize(dim, 0) - 1), 0);
        weighted += (texel.a * texel.a + 0.01) * vec4(texel.rgb, 1.0) / 4.0;
    }
}

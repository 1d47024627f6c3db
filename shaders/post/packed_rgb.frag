// Stretches a picture to twice its width, as post/upscale.frag does, but four pixels at a time.
// They fill twelve bytes, in the order of an array of RGB.

uniform sampler2D source;
uniform int last_column;

out uvec4 bytes;

vec3 texel_at(int offset) {
    ivec2 own = ivec2(gl_FragCoord.xy);
    return texelFetch(source, ivec2(clamp(2 * own.x + offset, 0, last_column), own.y), 0).rgb;
}

void main() {
    vec3 left = texel_at(0), right = texel_at(1);
    vec3 first = mix(texel_at(-1), left, 0.75), second = mix(left, right, 0.25);
    vec3 third = mix(left, right, 0.75), fourth = mix(right, texel_at(2), 0.25);
    bytes = uvec4(
        packUnorm4x8(vec4(first, second.r)),
        packUnorm4x8(vec4(second.gb, third.rg)),
        packUnorm4x8(vec4(third.b, fourth)),
        0u
    );
}

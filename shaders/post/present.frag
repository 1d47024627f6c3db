// Stretches a finished picture over a viewport whose row 0 is at the bottom, with its depths.

uniform sampler2D picture;
uniform sampler2D gbuffer;
uniform vec4 to_picture;   // A scale and an offset, from gl_FragCoord to texture coordinates.
uniform vec4 to_gbuffer;   // The same, to texels.
uniform vec2 depth_terms;  // The depth that is stored is x - y / metres.

out vec4 colour;

void main() {
    vec2 place = gl_FragCoord.xy * to_picture.xy + to_picture.zw;
    colour = vec4(textureLod(picture, place, 0.0).rgb, 1.0);
    ivec2 texel = ivec2(gl_FragCoord.xy * to_gbuffer.xy + to_gbuffer.zw);
    float metres = texelFetch(gbuffer, texel, 0).z;
    gl_FragDepth = metres > 0.0 ? clamp(depth_terms.x - depth_terms.y / metres, 0.0, 1.0) : 1.0;
}

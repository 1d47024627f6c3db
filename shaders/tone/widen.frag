// Stretches a picture that was shaded at fewer pixels over the whole frame. Mixing whole texels
// takes a software driver half as long as a filtered read.

#pragma switch(ADDS_ROWS)

uniform sampler2D source;
uniform vec2 source_scale;  // Its size over the frame's.
uniform ivec2 last_texel;

out vec4 result;

vec4 along_row(vec2 place, int row) {
    ivec2 left = ivec2(place.x, row);
    ivec2 right = min(left + ivec2(1, 0), last_texel);
    return mix(texelFetch(source, left, 0), texelFetch(source, right, 0), fract(place.x));
}

void main() {
    vec2 place = max(gl_FragCoord.xy * source_scale - 0.5, 0.0);
#if ADDS_ROWS
    int row = int(place.y);
    vec4 below = along_row(place, min(row + 1, last_texel.y));
    result = mix(along_row(place, row), below, fract(place.y));
#else
    result = along_row(place, int(gl_FragCoord.y));
#endif
}

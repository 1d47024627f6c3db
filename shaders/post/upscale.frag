// Stretches a picture that was shaded at fewer pixels over the whole frame.

#pragma switch(ADDS_ROWS)

uniform sampler2D source;
uniform vec2 source_scale;  // Its size over the frame's.
uniform ivec2 source_size;

out vec4 result;

void main() {
    vec2 place = gl_FragCoord.xy * source_scale;
#if ADDS_ROWS
    result = textureLod(source, place / vec2(source_size), 0.0);
#else
    // Mixing two whole texels takes a software driver less time than a filtered read.
    float column = max(place.x - 0.5, 0.0);
    ivec2 left = ivec2(column, place.y);
    ivec2 right = ivec2(min(left.x + 1, source_size.x - 1), left.y);
    result = mix(texelFetch(source, left, 0), texelFetch(source, right, 0), fract(column));
#endif
}

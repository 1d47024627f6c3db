// A quad for each block that has a highlight, as wide as its blur circle.

#include "core/view.glsl"
#include "lib/quad.glsl"

#pragma from ocean.gpu.mesh import QUAD_VERTICES

uniform sampler2D highlights;  // From post/defocus_highlights.frag.

out vec2 offset;
flat out vec3 light;
flat out float blur;

void main() {
    int block = gl_VertexID / QUAD_VERTICES, columns = textureSize(highlights, 0).x / 2;
    ivec2 cell = ivec2(2 * (block % columns), block / columns);
    vec4 sum = texelFetch(highlights, cell, 0);
    vec4 place = texelFetch(highlights, cell + ivec2(1, 0), 0);
    blur = place.z;
    float radius = max(abs(blur), 1.0);
    light = sum.rgb * pixel_width / (PI * square(radius));
    vec2 corner = 2.0 * quad_corner(gl_VertexID % QUAD_VERTICES) - 1.0;
    offset = (sum.a > 0.0 ? radius + 1.0 : 0.0) * corner;
    vec2 pixel = place.xy + offset / vec2(pixel_width, 1.0);
    gl_Position = vec4(2.0 * pixel / picture_size - 1.0, 0.0, 1.0);
}

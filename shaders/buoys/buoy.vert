// One vertex of ocean/render/buoy_model.py.

#include "buoys/frame.glsl"
#include "lib/view.glsl"

uniform sampler2D buoy_model;  // Three texels a vertex: its position, its normal, and its finish.

in vec4 row;  // The buoy's paint, and its number.

out vec3 on_buoy;
out vec3 normal;
flat out vec4 finish;  // An albedo, and how weathered it is.

const int VERTICES_A_ROW = 256;

vec4 model_texel(int part) {
    ivec2 place = ivec2(gl_VertexID % VERTICES_A_ROW, gl_VertexID / VERTICES_A_ROW);
    return texelFetch(buoy_model, place * ivec2(3, 1) + ivec2(part, 0), 0);
}

void main() {
    mat3 axes = buoy_axes(int(row.w));
    on_buoy = model_texel(0).xyz;
    normal = axes * model_texel(1).xyz;
    finish = model_texel(2);
    finish.rgb = finish.r < 0.0 ? row.rgb : finish.rgb;
    vec3 position = buoy_origin(int(row.w)) + axes * on_buoy;
    gl_Position = project(position);
}

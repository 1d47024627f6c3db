// One vertex of ocean/render/objects/buoy_mesh.py.

#include "core/view.glsl"
#include "objects/pose.glsl"

in vec3 vertex_position;
in vec3 vertex_normal;
in vec4 vertex_material;  // A negative albedo stands for the buoy's own paint.
in vec3 paint;

out vec3 on_buoy;
out vec3 normal;
flat out vec4 material;  // An albedo, and how weathered it is.

void main() {
    on_buoy = vertex_position;
    normal = pose_axes() * vertex_normal;
    material = vertex_material.r < 0.0 ? vec4(paint, vertex_material.a) : vertex_material;
    gl_Position = project(pose_origin + pose_axes() * on_buoy);
}

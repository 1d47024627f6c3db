// A box, from six vertices for each of its faces.

#include "core/view.glsl"
#include "lib/quad.glsl"

in vec3 centre;
in vec3 half_along;
in vec3 half_up;
in vec3 half_across;
in vec4 material;  // An albedo, and how weathered it is.

out vec2 on_face;  // In metres from its middle.
out float height;
flat out vec2 face_halves;
flat out mat3 face_axes;  // Unit vectors: the two along the face, and its normal.
flat out vec4 face_material;

// For each pair of faces, which of the box's axes those are. On an upright face the second
// points up, so that stains can run down it.
const ivec3 FACE_AXES[3] = ivec3[](ivec3(2, 1, 0), ivec3(0, 2, 1), ivec3(0, 1, 2));

void main() {
    mat3 halves = mat3(half_along, half_up, half_across);
    ivec3 axes = FACE_AXES[gl_VertexID / 12];
    float side = gl_VertexID % 12 < 6 ? 1.0 : -1.0;
    vec2 corner = 2.0 * quad_corner(gl_VertexID % 6) - 1.0;
    vec3 signs = vec3(0.0);
    signs[axes.x] = corner.x;
    signs[axes.y] = corner.y;
    signs[axes.z] = side;
    vec3 position = centre + halves * signs;

    face_halves = vec2(length(halves[axes.x]), length(halves[axes.y]));
    face_axes[0] = normalize(halves[axes.x]);
    face_axes[1] = normalize(halves[axes.y]);
    face_axes[2] = normalize(halves[axes.z]) * side;
    face_material = material;
    on_face = corner * face_halves;
    height = position.y;
    gl_Position = project(position);
}

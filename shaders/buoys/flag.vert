// One vertex of a flag. Its hoist leans with the mast, and the rest hangs as gravity has it.

#include "buoys/flag.glsl"
#include "buoys/frame.glsl"
#include "lib/quad.glsl"
#include "lib/view.glsl"

uniform vec3 masthead;  // On the buoy.

in vec2 row;  // The buoy's number, and its flag's.

out vec2 on_flag;  // From 0 to 1.
out vec3 normal;
out vec3 from_camera;

void main() {
    int square = gl_VertexID / 6;
    ivec2 point = ivec2(square % (POINTS.x - 1), square / (POINTS.x - 1));
    point += ivec2(quad_corner(gl_VertexID % 6));
    vec3 pin = vec3(0.0, -SPACING * float(point.y), 0.0);
    vec3 hoist = buoy_origin(int(row.x)) + buoy_axes(int(row.x)) * (masthead + pin);
    vec3 position = hoist + flag_point(int(row.y), point, 0) - pin;
    on_flag = vec2(point) / vec2(POINTS - 1);
    normal = flag_normal(int(row.y), point);
    from_camera = position - vec3(0.0, camera_height, 0.0);
    gl_Position = project(position);
}

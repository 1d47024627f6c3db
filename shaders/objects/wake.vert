// One stretch of a wake, between two nodes of the path. `Wake.nodes` says what a node holds.

#include "lib/quad.glsl"
#include "objects/wake_extent.glsl"
#include "objects/wake_camera.glsl"

uniform bool is_wedge;

in vec4 fore_place;
in vec4 fore_run;
in vec4 aft_place;
in vec4 aft_run;
in vec4 hull_size;

out vec2 place;
flat out mat4 nodes;
flat out vec4 size;

void main() {
    nodes = mat4(fore_place, fore_run, aft_place, aft_run);
    size = hull_size;
    Hull hull = Hull(size.x, size.y, size.z, size.w);
    vec2 corner = quad_corner(gl_VertexID);
    vec4 node = corner.x > 0.5 ? aft_place : fore_place;
    vec4 run = corner.x > 0.5 ? aft_run : fore_run;
    // The turbulent wake widens ever more slowly, so it bulges past a line between its ends.
    float width = 1.65 * turbulent_half_width(hull, mix(run.x, aft_run.x, 0.1));
    if (is_wedge) {
        width = max(width, wedge_half_width(hull, run.x));
    }
    // Inside a turn it stops short of the centre, where the stretches would cross.
    float side = 2.0 * corner.y - 1.0;
    width = min(width, 0.85 / max(side * run.z, 1e-9));
    place = node.xy + side * width * vec2(-node.w, node.z);
    gl_Position = project_to_wake_map(place);
}

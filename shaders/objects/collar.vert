// A quad on the sea around one hull.

#include "lib/math.glsl"
#include "lib/quad.glsl"
#include "objects/pose.glsl"
#include "objects/wake_camera.glsl"

in vec4 aft_breadths;  // Half the waterline's, at eight stations from the stern.
in vec4 fore_breadths;
in vec2 hull_span;     // How far ahead of the origin the stern and the bow are.
in vec2 motion;        // Through the water in m/s: ahead, and up or down.

out vec2 on_hull;  // Ahead and to starboard.
out vec2 from_origin;
flat out vec2 ahead;
flat out mat3x4 hull;

const float MARGIN_M = 2.5;

void main() {
    hull = mat3x4(aft_breadths, fore_breadths, vec4(hull_span, motion));
    float half_beam = max(aft_breadths.w, fore_breadths.x);
    vec2 corner = quad_corner(gl_VertexID);
    on_hull.x = mix(hull_span.x - 3.0 * half_beam, hull_span.y + half_beam, corner.x);
    on_hull.x += MARGIN_M * (2.0 * corner.x - 1.0);
    on_hull.y = (3.5 * half_beam + MARGIN_M) * (2.0 * corner.y - 1.0);
    ahead = direction_of(-pose_back.xz);
    from_origin = mat2(ahead, -ahead.y, ahead.x) * on_hull;
    gl_Position = project_to_wake_map(pose_origin.xz + from_origin);
}

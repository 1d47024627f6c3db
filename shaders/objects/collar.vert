// A quad on the sea around one hull.

#include "lib/quad.glsl"
#include "objects/wake_camera.glsl"
#include "objects/waterplane.glsl"

in vec4 bow_place;
in vec4 bow_form;
in vec4 aft_breadths;
in vec4 fore_breadths;
in vec3 hull_state;

out vec2 on_hull;  // Abaft the stem, and to starboard.
flat out mat4 hull_shape;
flat out vec3 state;

const float MARGIN_M = 2.0;

void main() {
    hull_shape = mat4(bow_place, bow_form, aft_breadths, fore_breadths);
    state = hull_state;
    Waterplane hull = waterplane_of(hull_shape, state);
    float margin = MARGIN_M + collar_width(hull), half_beam = hull.bow.half_beam;
    float washed = hull.speed > 0.0 ? half_beam : 0.0;
    vec2 corner = quad_corner(gl_VertexID);
    on_hull.x = mix(-margin - hull.bow.height, hull.span + 5.0 * washed + margin, corner.x);
    on_hull.y = (half_beam + 3.2 * washed + margin) * (2.0 * corner.y - 1.0);
    gl_Position = project_to_wake_map(hull.bow.stem + bow_axes(hull.bow) * on_hull);
}

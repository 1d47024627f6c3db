// Places Dear ImGui's vertices, which are in window coordinates with y down.

uniform vec2 window_size;

in vec2 position;
in vec2 texture_coordinates;
in vec4 tint;

out vec2 atlas_place;
out vec4 vertex_colour;

void main() {
    atlas_place = texture_coordinates;
    vertex_colour = tint;
    vec2 centred = 2.0 * position / window_size - 1.0;
    gl_Position = vec4(centred.x, -centred.y, 0.0, 1.0);
}

// Colours Dear ImGui's triangles.

uniform sampler2D atlas;

in vec2 atlas_place;
in vec4 vertex_colour;

out vec4 colour;

void main() {
    colour = vertex_colour * texture(atlas, atlas_place);
}

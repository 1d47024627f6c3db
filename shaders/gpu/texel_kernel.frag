// Follows a `.kernel` file, and runs it as a fragment shader.
// An array's layers lie one under another.

uniform int first_layer;

out vec4 texel_value;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    target_layer = first_layer + cell.y / target_size.y;
    texel_value = value_at(ivec2(cell.x, cell.y % target_size.y));
}

// What every kernel that fills a lattice shares. The file that includes this defines `value_at`.

layout(local_size_x = 16, local_size_y = 16) in;

uniform writeonly image2D target;
uniform ivec2 target_size;

vec4 value_at(ivec2 cell);

void main() {
    // Invocations past the edge repeat the last cell, so that none reads out of bounds.
    ivec2 cell = min(ivec2(gl_GlobalInvocationID.xy), target_size - 1);
    imageStore(target, cell, value_at(cell));
}

// Follows a `.kernel` file, and runs it as a compute shader.

#pragma from ocean.gpu.texel_kernel import GROUP_SIDE
#pragma switch(IS_LAYERED)

layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

#if IS_LAYERED
uniform writeonly image2DArray target;
uniform int first_layer;
#else
uniform writeonly image2D target;
#endif

void main() {
    // Invocations past the edge repeat the last cell, so that none reads out of bounds.
    ivec2 cell = min(ivec2(gl_GlobalInvocationID.xy), target_size - 1);
#if IS_LAYERED
    target_layer = first_layer + int(gl_GlobalInvocationID.z);
    imageStore(target, ivec3(cell, target_layer), value_at(cell));
#else
    imageStore(target, cell, value_at(cell));
#endif
}

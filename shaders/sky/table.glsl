// What the kernels that fill a look-up table share.

layout(local_size_x = 8, local_size_y = 8) in;

uniform writeonly image2D target;

// This invocation's texel, from 0 at the first to 1 at the last.
vec2 table_place() {
    return vec2(gl_GlobalInvocationID.xy) / vec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy - 1u);
}

void store(vec3 value) {
    imageStore(target, ivec2(gl_GlobalInvocationID.xy), vec4(value, 1.0));
}

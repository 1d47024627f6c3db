// What the kernels that fill one island's layer share. The file that includes this defines
// `value_at`, whose `place` runs from 0 to 1 across the tile.

layout(local_size_x = 16, local_size_y = 16) in;

uniform writeonly image2DArray target;
uniform int island;
uniform vec4 own_place;  // Its entry in `island_places`, which are measured from its middle.

vec4 value_at(vec2 place);

void main() {
    vec2 texels = vec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
    vec2 place = (vec2(gl_GlobalInvocationID.xy) + 0.5) / texels;
    imageStore(target, ivec3(gl_GlobalInvocationID.xy, island), value_at(place));
}

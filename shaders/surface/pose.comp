// Evaluates the waves at the bones, for vertices to blend between.

#include "surface/bones.glsl"
#include "waves/displacement.glsl"

layout(local_size_x = 64) in;

uniform writeonly image2D target;  // (dx, height, dz)

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec3 place = texelFetch(bone_places, texel, 0).xyz;
    vec3 motion = wave_displacement(place.xy, place.z * float(CELLS_PER_BONE));
    imageStore(target, texel, vec4(motion, 0.0));
}

// Skins one patch of the grid to its bones, and displaces it by the waves.

#include "core/view.glsl"
#include "sea/bones.glsl"
#include "sea/displacement.glsl"

#pragma from ocean.render.core.patch_mesh import PATCH_VERTICES
#pragma switch(DISPLACES_BONES)

uniform sampler2D bone_motions;

in vec4 bone_indices;  // Within the patch.
in vec4 bone_weights;

out vec2 rest;
out vec2 cell;
// The wireframe draws the grid again, and has to land on the same depths.
invariant gl_Position;

vec3 skin(sampler2D bones) {
    ivec4 indices = gl_InstanceID * BONES_PER_PATCH + ivec4(bone_indices);
    // Precise, so that two patches agree to the bit along their shared edge and leave no crack.
    precise vec3 blend = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        blend += bone_weights[i] * texelFetch(bones, bone_texel(indices[i]), 0).xyz;
    }
    return blend;
}

void main() {
    vec3 place = skin(bone_places);
    rest = place.xy;
    cell = vec2(gl_VertexID / PATCH_VERTICES, gl_VertexID % PATCH_VERTICES);
#if DISPLACES_BONES
    vec3 motion = skin(bone_motions);
#else
    vec3 motion = wave_displacement(rest, place.z);
#endif
    gl_Position = project(vec3(rest.x, 0.0, rest.y) + motion);
}

// The objects' part of the `normal` pass.

#include "core/gbuffer.glsl"

out vec4 normal;

void main() {
    normal = vec4(object_texel(gbuffer_at(gl_FragCoord.xy)).normal, 0.0);
}

// The spectra of the squeeze in the two cascades that break, as one complex signal.

#include "waves/modes.glsl"

uniform ivec2 breaking_cascades;
uniform sampler2D squeeze_weights;

void main() {
    ivec2 index = ivec2(gl_GlobalInvocationID.xy);
    vec2 weights = texelFetch(squeeze_weights, index, 0).xy;
    vec2 first = weights.x * mode_at(index, breaking_cascades.x).height;
    vec2 second = weights.y * mode_at(index, breaking_cascades.y).height;
    imageStore(target, ivec3(index, 0), vec4(first + times_i(second), 0.0, 0.0));
}

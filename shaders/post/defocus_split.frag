// The light that is not drawn as discs, and in alpha its blur.

#include "post/defocus.glsl"

uniform sampler2D radiance;

out vec4 dim;

void main() {
    vec3 light = max(finite_or_zero(texelFetch(radiance, ivec2(gl_FragCoord.xy), 0)).rgb, 0.0);
    float blur = blur_at(ivec2(gl_FragCoord.xy));
    dim = vec4(light * (1.0 - highlight_share(light, blur)), blur);
}

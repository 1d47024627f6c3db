// A highlight's blur circle, but where something nearer hides it.

#include "post/defocus.glsl"

uniform sampler2D dim;

in vec2 offset;
flat in vec3 light;
flat in float blur;

out vec4 disc;

void main() {
    float own = texelFetch(dim, ivec2(gl_FragCoord.xy), 0).a;
    float cover = saturate(max(abs(blur), 1.0) - length(offset) + 0.5);
    disc = vec4(light * cover * (1.0 - is_before(own, blur)), 0.0);
}

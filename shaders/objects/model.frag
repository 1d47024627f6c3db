// Writes a model to the G-buffer.

#include "lighting/reflection_clip.glsl"
#include "objects/model_texel.glsl"

out vec4 gbuffer_texel;

void main() {
    vec4 base = base_at(colour, uv);
    gbuffer_texel = pack_gbuffer(model_texel(base.rgb));
    discard_if_sunk(on_body.w);
    discard_if_cut_out(base.a);
}

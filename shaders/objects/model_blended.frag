// Lays the see-through parts of a model over the finished radiance.

#include "lighting/solid.glsl"
#include "objects/material.glsl"
#include "objects/model_texel.glsl"
#include "terrain/ground.glsl"

out vec4 radiance;

const float LEAST_ALPHA_SHOWN = 0.004;

void main() {
    vec4 base = base_at(colour, uv);
    ObjectTexel seen = model_texel(base.rgb);
    seen.sun_visibility *= land_shadow(position);
    float behind = gbuffer_at(gl_FragCoord.xy).z;
    bool is_hidden = behind > 0.0 && behind < seen.depth;
    // From `alpha_cutoff` up, the G-buffer already has it.
    bool is_shown = !is_hidden && base.a > LEAST_ALPHA_SHOWN && base.a < alpha_cutoff;
    vec3 light = solid_in_air(object_at(seen), position, vec3(0.0));
    radiance = is_shown ? base.a * vec4(light, 1.0) : vec4(0.0);
}

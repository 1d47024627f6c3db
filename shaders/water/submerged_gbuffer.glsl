// The hulls alone, as a level surface would refract them.

#include "core/view.glsl"

uniform sampler2D submerged_gbuffer;

vec4 hull_at(vec2 pixel) {
    vec2 texel = clamp(pixel / picture_size, 0.0, 0.9999) * vec2(textureSize(submerged_gbuffer, 0));
    return texelFetch(submerged_gbuffer, ivec2(texel), 0);
}

// A star, where the sky shows and no cloud hides it.

#include "core/gbuffer.glsl"
#include "core/point_light.glsl"
#include "core/waterline.glsl"
#include "sky/cloud_view.glsl"

uniform float sample_weight;

in vec2 pixels;
flat in vec3 irradiance;

out vec4 radiance;

void main() {
    bool is_sky = gbuffer_at(gl_FragCoord.xy).z == 0.0;
    float shown = float(is_sky && pixels_under(gl_FragCoord.xy) < 0.0);
#if HAS_CLOUD_VIEW
    shown *= square(clouds_along(ray_through(gl_FragCoord.xy)).a);
#endif
    radiance = vec4(sample_weight * shown * irradiance * dot_radiance(pixels, DOT_PIXELS), 0.0);
}

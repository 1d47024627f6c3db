// Shades the sky: the air and the clouds, or else a user's panorama.

#include "core/light.glsl"
#include "core/view.glsl"
#include "sky/cloud_view.glsl"
#include "sky/discs.glsl"
#include "sky/panorama.glsl"
#include "sky/sky_view.glsl"

uniform float sample_weight;

out vec4 radiance;

void main() {
    vec3 ray = normalize(ray_through(gl_FragCoord.xy));
    vec3 lifted = over_flat_sea(ray);
    vec3 light = read_sky_view(sky_from_camera, lifted);
#if HAS_PANORAMA
    float clearness = exp(-fog_above(camera_height) / max(lifted.y, 1e-3));
    light = mix(light, read_panorama(lifted, 1.0 / focal_length), clearness);
#endif
#if HAS_MOON
    light += moon_aureole(ray);
#endif
    vec4 cloud = clouds_along(ray);
    light = cloud.rgb / pre_exposure + cloud.a * light;
    radiance = sample_weight * vec4(light, 1.0);
}

// Shades the sky: the air, the sun, the moon and the clouds, or else a user's panorama.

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
#if HAS_CLOUD_VIEW
    vec4 cloud = clouds_along(ray);
    // The sun is so bright that it would shine through the last thousandth of a cloud's opacity.
    light = cloud.rgb / pre_exposure + cloud.a * (light + square(cloud.a) * discs_along(ray));
#else
    light += discs_along(ray);
#endif
    radiance = vec4(sample_weight * light, 1.0);
}

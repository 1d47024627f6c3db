// Shades the sky: the air, the sun and the clouds.

#include "core/light.glsl"
#include "core/view.glsl"
#include "sky/aerial_perspective.glsl"
#include "sky/cloud_view.glsl"

uniform float sample_weight;

out vec4 radiance;

const float LIMB_DARKENING = 0.6;

vec3 sun_disc(vec3 ray) {
    // The chord is the angle, and unlike a dot product it stays precise this close to the sun.
    float angle = distance(ray, sun_direction);
    float coverage = saturate((SUN_RADIUS - angle) * focal_length + 0.5);
    float limb_cosine = sqrt(saturate(1.0 - square(angle / SUN_RADIUS)));
    float profile = (1.0 - LIMB_DARKENING * (1.0 - limb_cosine)) / (1.0 - LIMB_DARKENING / 3.0);
    vec3 beam = sun_irradiance * sun_over_fog(camera_height, sun_direction.y);
    return beam * coverage * profile / (PI * square(SUN_RADIUS));
}

void main() {
    vec3 ray = normalize(ray_through(gl_FragCoord.xy));
    vec3 light = read_sky_view(sky_from_camera, ray);
#if HAS_CLOUD_VIEW
    vec4 cloud = textureLod(cloud_view, gl_FragCoord.xy / picture_size, 0.0);
    // The sun is so bright that it would shine through the last thousandth of a cloud's opacity.
    light = cloud.rgb / pre_exposure + cloud.a * (light + square(cloud.a) * sun_disc(ray));
#else
    light += sun_disc(ray);
#endif
    radiance = vec4(sample_weight * light, 1.0);
}

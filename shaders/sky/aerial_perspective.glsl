// The air between the camera and what it sees.

#include "core/view.glsl"
#include "sky/sky_view.glsl"

// The mean density, between a height and the camera's, of something that thins exponentially.
float mean_density(float height, float scale_height) {
    float lower = max(min(height, camera_height), 0.0) / scale_height;
    float between = max(abs(camera_height - height) / scale_height, 1e-2);
    return exp(-lower) * (1.0 - exp(-between)) / between;
}

// The radiance of something at a height, `range` metres along a unit ray, as the camera gets it.
vec3 aerial_perspective(vec3 radiance, vec3 ray, float range, float height) {
    vec3 extinction = RAYLEIGH_SCATTERING * mean_density(height, RAYLEIGH_HEIGHT)
                    + HAZE_TINT * haze_extinction * mean_density(height, haze_height);
    float signed_root = -sqrt(max(-ray.y, 0.0));
    vec3 haze = read_sky_view(sky_from_camera, sky_view_column(ray), signed_root);
    return mix(haze, radiance, exp(-extinction * range));
}

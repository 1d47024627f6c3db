// The air between the camera and the sea.

#include "lib/view.glsl"
#include "sky/panorama.glsl"

uniform sampler2D sky_from_camera;

// The mean density, from sea level up to the camera, of something that thins exponentially.
float mean_density(float scale_height) {
    float scaled = max(camera_height / scale_height, 1e-2);
    return (1.0 - exp(-scaled)) / scaled;
}

// The radiance of water `range` metres along a unit ray, once it has reached the camera.
vec3 through_haze(vec3 radiance, vec3 ray, float range) {
    vec3 extinction = RAYLEIGH_SCATTERING * mean_density(RAYLEIGH_HEIGHT)
                    + HAZE_TINT * haze_extinction * mean_density(haze_height);
    float signed_root = -sqrt(max(-ray.y, 0.0));
    vec3 haze = read_panorama(sky_from_camera, panorama_column(ray), signed_root);
    return mix(haze, radiance, exp(-extinction * range));
}

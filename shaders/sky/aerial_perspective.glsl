// The air between the camera and what it sees.

#include "core/view.glsl"
#include "sky/sky_view.glsl"

// The colour that haze tends to along a unit ray.
vec3 haze_along(vec3 ray) {
    ray = over_flat_sea(ray);
    // Fog brightens upward, so whatever it hides has to fade to the sky behind that.
    float upward = fog_extinction > 0.0 ? 1.0 : 0.0;
    float signed_root = (ray.y < 0.0 ? -1.0 : upward) * sqrt(abs(ray.y));
    vec4 haze = read_sky_table(sky_from_camera, sky_view_column(ray), signed_root);
    return mix(haze.rgb, in_shade(haze), cloud_cover * sunlit_air());
}

// The radiance of something at a height, `range` metres along a unit ray, as the camera gets it.
vec3 aerial_perspective(vec3 radiance, vec3 ray, float range, float height) {
    return mix(haze_along(ray), radiance, exp(-air_extinction(height, camera_height) * range));
}

// Clouds as the camera sees them, marched at a low resolution.

#include "core/view.glsl"

#pragma switch(HAS_CLOUD_VIEW)

// The clouds' light times `pre_exposure`, and in alpha their transmittance.
uniform sampler2D cloud_view;
uniform float nearest_cloud;  // m, along the view axis
uniform vec2 cloud_parallax;  // From where they were marched to the camera, over their height.

// `ray` is the fragment's.
vec4 clouds_along(vec3 ray) {
#if HAS_CLOUD_VIEW
    ray.xz += max(ray.y, 0.0) * cloud_parallax;
    vec3 seen = ray * camera_to_world;
    vec2 frag_coord = to_pixels(seen.xy / seen.z) + principal_point;
    return textureLod(cloud_view, frag_coord / picture_size, 0.0);
#else
    return vec4(0.0, 0.0, 0.0, 1.0);
#endif
}

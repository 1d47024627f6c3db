// Clouds as the camera sees them, marched at a low resolution.

#include "core/view.glsl"

#pragma switch(HAS_CLOUD_VIEW)

// The clouds' light times `pre_exposure`, and in alpha their transmittance.
uniform sampler2D cloud_view;
uniform float nearest_cloud;  // m, along the view axis
uniform mat3 to_cloud_view;  // From a ray to homogeneous texture coordinates.

vec4 clouds_along(vec3 ray) {
#if HAS_CLOUD_VIEW
    vec3 place = to_cloud_view * ray;
    return textureLod(cloud_view, place.xy / place.z, 0.0);
#else
    return vec4(0.0, 0.0, 0.0, 1.0);
#endif
}

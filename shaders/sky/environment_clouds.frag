// The clouds as the water under the camera sees them.

#include "sky/cloud_march.glsl"
#include "sky/environment_ray.glsl"

out vec4 cloud;

void main() {
    vec3 ray = environment_ray(own_environment_place());
    cloud = march_clouds(CloudRay(vec3(0.0), ray, ENDLESS, environment_spread()), sky_from_sea);
}

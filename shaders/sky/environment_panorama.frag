// A panorama as the water sees it. It stands where clouds would, so that it is blurred as they are.

#include "sky/environment_ray.glsl"
#include "sky/panorama.glsl"

out vec4 cloud;

void main() {
    vec3 ray = environment_ray(own_environment_place());
    float clearness = exp(-fog_above(0.0) / max(ray.y, 1e-3));
    vec3 light = read_panorama(ray, environment_spread());
    cloud = vec4(min(clearness * pre_exposure * light, 6e4), 1.0 - clearness);
}

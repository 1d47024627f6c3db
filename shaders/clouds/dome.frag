// The clouds as the water under the camera sees them, stored as in clouds/view.frag.

#include "clouds/march.glsl"
#include "sky/dome_ray.glsl"

out vec4 cloud;

const int STEPS = 6;

void main() {
    vec3 ray = dome_ray();
    vec3 air = read_panorama(sky_from_sea, ray);
    cloud = march_clouds(0.0, ray, air, STEPS, 2.0 / float(sketch_size.x));
    cloud.rgb = min(cloud.rgb * storage_gain, 6e4);
}

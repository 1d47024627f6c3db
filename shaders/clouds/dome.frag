// The clouds as the water under the camera sees them.

#include "clouds/march.glsl"
#include "sky/dome_ray.glsl"

out vec4 cloud;

const int STEPS = IS_BANK != 0 ? 14 : 6;

void main() {
    Sight sight = Sight(0.0, dome_ray(), ENDLESS, 2.0 / float(sketch_size.x));
    cloud = march_clouds(sight, sky_from_sea, STEPS);
}

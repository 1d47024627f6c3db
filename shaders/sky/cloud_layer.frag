// One layer of clouds, or one bank, with nothing but sky behind it.

#include "core/view.glsl"
#include "sky/cloud_march.glsl"

uniform ivec2 target_size;

out vec4 cloud;

void main() {
    vec2 pixels = picture_size / vec2(target_size);
    vec3 ray = over_flat_sea(normalize(ray_through(gl_FragCoord.xy * pixels)));
    // Under the clouds, the row just below the horizon repeats it, so that no gap shows there.
    float beneath = -ray.y * focal_length / pixels.y;
    ray.y = camera_height < cloud_base && beneath < 2.0 ? max(ray.y, 0.0) : ray.y;
    CloudRay sight = CloudRay(camera_height * UP, ray, ENDLESS, pixels.y / focal_length);
    cloud = march_clouds(sight, sky_from_camera);
}

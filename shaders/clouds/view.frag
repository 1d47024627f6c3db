// The clouds in the camera's view. Their light is stored times `storage_gain`.

#include "clouds/march.glsl"
#include "lib/view.glsl"

uniform sampler2D sky_from_camera;
uniform ivec2 sketch_size;
uniform int cloud_steps;

out vec4 cloud;

void main() {
    vec2 pixels = picture_size / vec2(sketch_size);
    vec3 ray = normalize(ray_through(gl_FragCoord.xy * pixels));
    // Under the clouds, the row just below the horizon repeats it, so that no gap shows there.
    float beneath = -ray.y * focal_length / pixels.y;
    ray.y = camera_height < cloud_base && beneath < 2.0 ? max(ray.y, 0.0) : ray.y;
    cloud = vec4(0.0, 0.0, 0.0, 1.0);
    // A loop that may run no times is the one branch that a software driver really skips.
    for (int once = int(ray.y < 0.0 && camera_height < cloud_base); once < 1; once++) {
        vec3 air = read_panorama(sky_from_camera, ray);
        cloud = march_clouds(camera_height, ray, air, cloud_steps, pixels.y / focal_length);
    }
    cloud.rgb = min(cloud.rgb * storage_gain, 6e4);
}

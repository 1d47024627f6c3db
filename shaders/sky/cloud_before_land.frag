// One layer of clouds in the camera's view, as far as the land or the sea behind it.

#include "core/gbuffer.glsl"
#include "core/view.glsl"
#include "sky/cloud_march.glsl"

uniform ivec2 target_size;

out vec4 cloud;

// Along a skyline, a ray that meets the sky stands for the land beside it too.
float depth_near(vec2 centre, vec2 pixels) {
    float depth = gbuffer_at(centre).z;
    for (int i = 0; i < 4 && depth == 0.0; i++) {
        vec2 beside = centre + pixels * (2.0 * vec2(i & 1, 1 - (i >> 1)) - 1.0);
        depth = gbuffer_at(clamp(beside, vec2(0.0), picture_size - 1.0)).z;
    }
    return depth;
}

void main() {
    vec2 pixels = picture_size / vec2(target_size);
    vec3 ray = ray_through(gl_FragCoord.xy * pixels);
    float farthest = depth_near(gl_FragCoord.xy * pixels, pixels) * length(ray);
    ray = over_flat_sea(normalize(ray));
    CloudRay sight = CloudRay(camera_height * UP, ray, farthest, pixels.y / focal_length);
    cloud = march_clouds(sight, sky_from_camera);
}

// One cloud bank in the camera's view, as far as whatever each pixel sees.

#include "core/gbuffer.glsl"
#include "core/view.glsl"
#include "sky/cloud_march.glsl"

uniform ivec2 target_size;
uniform float nearest_cloud;  // m

out vec4 cloud;

void main() {
    vec2 pixels = picture_size / vec2(target_size);
    vec3 ray = ray_through(gl_FragCoord.xy * pixels);
    float depth = gbuffer_at(gl_FragCoord.xy * pixels).z;
    // What is in front of every bank is cut out later, at full size.
    float farthest = depth > nearest_cloud ? depth * length(ray) : ENDLESS;
    ray = over_flat_sea(normalize(ray));
    CloudRay sight = CloudRay(camera_height * UP, ray, farthest, pixels.y / focal_length);
    cloud = march_clouds(sight, sky_from_camera);
}

// One cloud bank in the camera's view, as far as whatever each pixel sees.

#include "clouds/march.glsl"
#include "lib/view.glsl"

uniform sampler2D sky_from_camera;
uniform sampler2D surface_hits;
uniform ivec2 sketch_size;
uniform int cloud_steps;
uniform float nearest_cloud;  // m

out vec4 cloud;

void main() {
    vec2 pixels = picture_size / vec2(sketch_size);
    vec3 ray = ray_through(gl_FragCoord.xy * pixels);
    float depth = texelFetch(surface_hits, ivec2(gl_FragCoord.xy * pixels), 0).z;
    // What is in front of every bank is cut out later, at full size.
    float farthest = depth > nearest_cloud ? depth * length(ray) : ENDLESS;
    ray = normalize(ray);
    Sight sight = Sight(camera_height, ray, farthest, pixels.y / focal_length);
    cloud = march_clouds(sight, sky_from_camera, cloud_steps);
}

// Fills the dome: see sky/dome.glsl.

#include "clouds/march.glsl"

uniform sampler2D sky_from_sea;
uniform ivec2 sketch_size;

out vec4 radiance;

const int CLOUD_STEPS = 6;

void main() {
    vec2 place = 2.0 * (gl_FragCoord.xy - 0.5) / vec2(sketch_size - 1) - 1.0;
    float rise = square(saturate(1.0 - dot(place, place)));
    vec2 level = direction_of(place) * sqrt(1.0 - square(rise));
    vec3 ray = vec3(level.x, rise, level.y);
    vec3 clear = read_panorama(sky_from_sea, ray);
#if HAS_CLOUDS
    vec4 cloud = march_clouds(0.0, ray, clear, CLOUD_STEPS, 6.0 / float(sketch_size.x));
    clear = cloud.rgb + cloud.a * clear;
#endif
    radiance = vec4(clear, 1.0);
}

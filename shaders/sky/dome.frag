// Fills the dome: see sky/dome.glsl.

#include "sky/dome_ray.glsl"
#include "sky/light.glsl"

#pragma switch(HAS_CLOUDS)

uniform sampler2D cloud_dome;
uniform float cloud_blur;  // In texture coordinates.

out vec4 radiance;

const int BLUR_TAPS = 12;
const float GOLDEN_TURN = 0.38196601;

// Shading spreads its two facets over a smooth sky. Clouds need the blur in between as well.
vec4 blurred_clouds(vec2 place) {
    vec2 outward = direction_of(place);
    mat2 axes = cloud_blur * mat2(outward, 0.7 * vec2(-outward.y, outward.x));
    vec4 total = vec4(0.0);
    for (int i = 0; i < BLUR_TAPS; i++) {
        vec2 offset = phasor(float(i) * GOLDEN_TURN) * sqrt((float(i) + 0.5) / float(BLUR_TAPS));
        total += textureLod(cloud_dome, 0.5 + 0.5 * place + axes * offset, 0.0);
    }
    return total / float(BLUR_TAPS);
}

void main() {
    vec3 light = read_panorama(sky_from_sea, dome_ray());
#if HAS_CLOUDS
    vec4 cloud = blurred_clouds(dome_place());
    light = cloud.rgb / storage_gain + cloud.a * light;
#endif
    radiance = vec4(light, 1.0);
}

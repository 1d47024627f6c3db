// Fills the environment map: see sky/environment_map.glsl.

#include "core/light.glsl"
#include "sky/environment_ray.glsl"

uniform int blur_taps;
uniform sampler2D environment_clouds;
uniform float cloud_blur;  // rad

out vec4 radiance;

const float LEVEL_BLUR = 0.12;  // A grazing reflection spreads far less sideways than up and down.

// The water reflects the sky in just two facets. That suits a smooth sky, but clouds need a blur.
vec4 blurred_clouds(vec3 ray) {
    vec2 bearing = direction_of(ray.xz);
    vec3 aside = (ray.y + LEVEL_BLUR) * vec3(-bearing.y, 0.0, bearing.x);
    vec3 upward = vec3(-ray.y * bearing.x, length(ray.xz), -ray.y * bearing.y);
    vec2 inset = 0.5 - 0.5 / vec2(textureSize(environment_clouds, 0));
    vec4 total = vec4(0.0);
    int i = 0;
    do {
        vec2 offset = phasor(float(i) * GOLDEN_TURN) * sqrt((float(i) + 0.5) / float(blur_taps));
        vec3 tap = normalize(ray + cloud_blur * (offset.x * upward + offset.y * aside));
        vec2 place = environment_place(environment_column(direction_of(tap.xz)), abs(tap.y));
        total += textureLod(environment_clouds, 0.5 + inset * place, 0.0);
    } while (++i < blur_taps);
    return total / float(blur_taps);
}

void main() {
    vec3 ray = environment_ray(own_environment_place());
    vec4 cloud = blurred_clouds(ray);
    radiance = vec4(cloud.rgb / pre_exposure + cloud.a * read_sky_view(sky_from_sea, ray), 1.0);
}

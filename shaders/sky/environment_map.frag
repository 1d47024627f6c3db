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
    vec3 sideways = vec3(-bearing.y, 0.0, bearing.x);
    mat2x3 reach = cloud_blur * mat2x3((ray.y + LEVEL_BLUR) * sideways, cross(sideways, ray));
    vec2 inset = 0.5 - 0.5 / vec2(textureSize(environment_clouds, 0));
    vec2 spoke = vec2(1.0, 0.0), turn = phasor(GOLDEN_TURN);
    vec4 total = vec4(0.0);
    int i = 0;
    do {
        vec3 turned = normalize(ray + reach * spoke * sqrt((float(i) + 0.5) / float(blur_taps)));
        vec2 tap = environment_place(environment_column(direction_of(turned.xz)), abs(turned.y));
        total += textureLod(environment_clouds, 0.5 + inset * tap, 0.0);
        spoke = mat2(turn, -turn.y, turn.x) * spoke;
    } while (++i < blur_taps);
    return total / float(blur_taps);
}

void main() {
    vec3 ray = environment_ray(own_environment_place());
    vec4 cloud = blurred_clouds(ray);
    radiance = vec4(cloud.rgb / pre_exposure + cloud.a * read_sky_view(sky_from_sea, ray), 1.0);
}

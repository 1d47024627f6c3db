// Adds the sun and the moon to the sky.

#include "sky/cloud_view.glsl"
#include "sky/discs.glsl"

uniform float sample_weight;

out vec4 radiance;

void main() {
    vec3 ray = normalize(ray_through(gl_FragCoord.xy));
    // The sun is so bright that it would shine through the last thousandth of a cloud's opacity.
    float clearness = clouds_along(ray).a;
    radiance = vec4(sample_weight * clearness * square(clearness) * discs_along(ray), 0.0);
}

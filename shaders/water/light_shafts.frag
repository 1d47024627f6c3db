// Shafts of light: the caustics along each ray, weighted by how much of them reaches the camera.

#include "core/noise.glsl"
#include "core/view.glsl"
#include "water/caustics.glsl"

uniform ivec2 target_size;
uniform int shaft_steps;

out vec4 shafts;

const float NEAREST_M = 1.0;
const float FARTHEST_M = 9.0;
const float CONTRAST = 1.7;  // Longer waves focus light too, which the caustics leave out.
const float STEP_BLUR = 0.26;  // Caustics are blurred by this share of a step, and a little more.
const float NEAREST_BLUR_M = 2.5;  // As though they were this much farther off.
const float FADING_M = 1.6;  // Shafts spread as they sink.
const float DARKEST_SHAFT = 0.2;

void main() {
    vec3 ray = normalize(ray_through(gl_FragCoord.xy / vec2(target_size) * picture_size));
    float stride = log(FARTHEST_M / NEAREST_M) / float(shaft_steps);
    vec2 sums = vec2(1e-9);
    for (int i = 0; i < shaft_steps; i++) {
        float range = NEAREST_M * exp(stride * (float(i) + 0.5));
        vec3 place = vec3(0.0, camera_height, 0.0) + ray * range;
        float depth = max(-place.y, 0.0);
        float weight = sqrt(range) * exp(-water_extinction.g * range) * saturate(3.0 * depth);
        float lit = caustics_at(place.xz, depth, STEP_BLUR * stride * (range + NEAREST_BLUR_M));
        // Some patches of the surface focus the sun strongly, and most hardly at all.
        vec2 entry = place.xz + sun_under_water.xz / sun_under_water.y * depth;
        float patchy = world_noise(coarse_noise_transform, entry, 0.0).y;
        lit = mix(1.0, lit, square(max(0.7 + 0.5 * patchy, 0.0))) + 0.07 * patchy;
        sums += weight * vec2(mix(1.0, lit, exp(-depth / FADING_M)), 1.0);
    }
    shafts = vec4(max(mix(1.0, sums.x / sums.y, CONTRAST), DARKEST_SHAFT));
}

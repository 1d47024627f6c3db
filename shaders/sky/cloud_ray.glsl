// Follows a ray through cumuli. Lengths are in the slab's thickness.

#include "sky/cloud_scattering.glsl"
#include "sky/cloud_sight.glsl"

uniform int cloud_steps;
uniform int cloud_lights;  // The most places at which a ray is lit.

const float LEAP = 0.45;  // How far a ray may go for each unit outside a cloud.
const float LONGEST_LEAP = 0.4;
const float OVERSHOOT = 2.0;  // In the shortest steps.
const float FINEST_STEP_SHARE = 0.4;  // Of an even step.
const float COARSEST_STEPS = 3.0;  // Even ones. A ray with many to spend leaps over no thin turret.
const float DETAIL_BLUR = 0.12;  // Of the shortest step. Finer detail would show as slices.
const float EDGE_BLURS = 2.0;  // An edge is at least this many blurs deep, or it would be jagged.
const float SOFTEST_BLUR = 0.2;  // A deeper edge would thin the whole of a distant cloud.
const float LEAST_TRANSMITTANCE = 0.004;  // The march stops here, and counts the cloud as opaque.

struct Scattered {
    vec4 light;  // As `cloud_scattering` gives them, per unit of opacity.
    float opacity;
    float travelled;  // The mean, to where the ray was stopped.
};

struct Marcher {
    Crossing crossing;
    vec2 blurs;  // tiles: at its start, and what each thickness along it adds.
    float taken;
    float steps_left;
    float inside;
    float passed;
    float longest;
};

// The mean of the positive part of something that runs evenly between two values.
float mean_positive(float from, float to) {
    float high = max(max(from, to), 0.0);
    float low = min(from, to);
    return low >= 0.0 ? (from + to) / 2.0 : square(high) / (2.0 * (high - low));
}

bool goes_on(Marcher ray) {
    bool is_inside = ray.taken < 0.999 * ray.crossing.path;
    return ray.steps_left > 0.0 && is_inside && ray.passed > LEAST_TRANSMITTANCE;
}

// Clear air is leapt over, and the steps that this saves go to the clouds. It returns the length of
// the next step, and of the shortest that the ray can afford.
vec2 next_leap(Marcher ray) {
    float left = ray.crossing.path - ray.taken, steps = max(ray.steps_left, 1.0);
    float least = max(FINEST_STEP_SHARE, 1.0 / steps) * left / steps;
    float longest = min(ray.longest, COARSEST_STEPS * left / steps);
    float clear = min(-LEAP * ray.inside / cloud_effort, longest);
    return vec2(min(max(clear, least), left), least);
}

// Takes one step. It returns the light that this stops, times 1, where, and how far inside.
vec3 take_step(inout Marcher ray) {
    vec2 leaps = next_leap(ray);
    float blur = ray.blurs.x + ray.blurs.y * ray.taken;
    vec3 place = place_along(ray.crossing, ray.taken + leaps.x);
    Within cloud = cloud_at(place, log2(blur));
    float next = detailed_inside(cloud, place, log2(blur + DETAIL_BLUR * leaps.y * tiles_thick()));
    // A leap that lands in a steep wall is taken back, and tried again shorter.
    bool overshot = next > 0.0 && leaps.x > OVERSHOOT * leaps.y;
    float leap = overshot ? 0.0 : leaps.x;
    float edge = max(edge_of(cloud), min(EDGE_BLURS * blur / tiles_thick(), SOFTEST_BLUR));
    float depth = leap * cloud_optical_depth * min(mean_positive(ray.inside, next) / edge, 1.0);
    float stopped = ray.passed * (1.0 - exp(-depth));
    // Between where the step enters the cloud and its end, the nearer the denser it is.
    float entry = ray.inside < 0.0 ? saturate(ray.inside / min(ray.inside - next, -1e-6)) : 0.0;
    float along = mix(entry, 1.0, inversesqrt(3.5 + 2.0 * depth));
    vec3 found = vec3(1.0, ray.taken + leap * along, mix(ray.inside, next, along));
    ray.passed -= stopped;
    ray.taken += leap;
    ray.inside = overshot ? ray.inside : next;
    ray.longest = overshot ? 0.4 * leaps.x : min(1.3 * ray.longest, LONGEST_LEAP);
    ray.steps_left -= 1.0;
    return stopped * found;
}

// The ray is lit each time that another equal share of it has been stopped. So no lighting is spent
// on clear air, and neighbouring rays do theirs together.
// `log2_blurs` are at its two ends.
Scattered scattered_along(Crossing crossing, float cosine, vec2 log2_blurs) {
    vec2 blurs = exp2(log2_blurs);
    blurs.y = (blurs.y - blurs.x) / max(crossing.path, 1e-6);
    float inside = cloud_at(crossing.first, log2_blurs.x).inside;
    float steps = round(cloud_effort * float(cloud_steps));
    Marcher ray = Marcher(crossing, blurs, 0.0, steps, inside, 1.0, LONGEST_LEAP);
    Scattered sum = Scattered(vec4(0.0), 0.0, 0.0);
    float lights_left = float(cloud_lights);
    do {
        float until = ray.passed * (1.0 - 1.0 / lights_left);
        vec3 found = vec3(0.0);
        do {
            found += take_step(ray);
        } while (goes_on(ray) && ray.passed > until);
        vec2 mean = found.yz / max(found.x, 1e-9);
        float log2_blur = log2(blurs.x + blurs.y * mean.x);
        vec3 place = place_along(crossing, mean.x);
        sum.light += found.x * cloud_scattering(place, mean.y, cosine, log2_blur);
        sum.travelled += found.y;
    } while (--lights_left > 0.0 && goes_on(ray));
    float stopped = max(1.0 - ray.passed, 1e-6);
    float opacity = saturate((1.0 - ray.passed) / (1.0 - LEAST_TRANSMITTANCE));
    return Scattered(sum.light / stopped, opacity, sum.travelled / stopped);
}

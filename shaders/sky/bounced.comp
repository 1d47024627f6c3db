// Light that has been scattered more than once, by sun height and altitude (Hillaire 2020, 5.5).
// Each bounce is taken to be the same share of the last, so they all sum as a geometric series.

#include "sky/planet.glsl"
#include "sky/table.glsl"

const int DIRECTIONS = 32;
const int STEPS = 14;
const float SEA_ALBEDO = 0.06;
const float GOLDEN_TURN = 0.38196601;
const float STARLIGHT = 1e-10;  // Keeps the logarithm finite at night.

// Adds the light that arrives from one direction, and the share of any light that comes back.
void gather(float altitude, vec3 ray, vec3 sun, inout vec3 arriving, inout vec3 returned) {
    float total = ray_length(altitude, ray.y);
    vec3 through = vec3(1.0);
    for (int i = 0; i < STEPS; i++) {
        float start = total * step_start(i, STEPS);
        float end = total * step_start(i + 1, STEPS);
        float middle = (start + end) / 2.0;
        float height = altitude_along(altitude, ray.y, middle);
        Air air = air_at(height);
        vec3 passed = exp(-air.extinction * (end - start));
        vec3 scattered = through * (1.0 - passed) * (air.rayleigh + air.mie) / air.extinction;
        vec3 sunlight = sunlight_at(height, sun_rise_along(altitude, ray, sun, middle));
        arriving += scattered * sunlight / (4.0 * PI);
        returned += scattered;
        through *= passed;
    }
    if (ray.y < horizon_rise(altitude)) {
        arriving += through * sunlight_at(0.0, sun.y) * max(sun.y, 0.0) * SEA_ALBEDO / PI;
    }
}

void main() {
    vec2 place = table_place();
    float signed_root = 2.0 * place.x - 1.0;
    float sun_rise = signed_root * abs(signed_root);
    vec3 sun = vec3(sqrt(saturate(1.0 - square(sun_rise))), sun_rise, 0.0);

    vec3 arriving = vec3(0.0);
    vec3 returned = vec3(0.0);
    for (int i = 0; i < DIRECTIONS; i++) {
        float rise = 1.0 - (2.0 * float(i) + 1.0) / float(DIRECTIONS);
        vec2 level = phasor(float(i) * GOLDEN_TURN) * sqrt(1.0 - square(rise));
        gather(row_to_altitude(place.y), vec3(level.x, rise, level.y), sun, arriving, returned);
    }
    store(log(arriving / (float(DIRECTIONS) - returned) + STARLIGHT));
}

// The share of light that gets from space to each altitude, from each direction above the horizon.

#include "sky/planet.glsl"
#include "sky/table.glsl"

const int STEPS = 48;

void main() {
    vec2 place = table_place();
    float altitude = row_to_altitude(place.y);
    float horizon = horizon_rise(altitude);
    float rise = horizon + (1.0 - horizon) * square(place.x) + 1e-6;
    float total = ray_length(altitude, rise);

    vec3 optical_depth = vec3(0.0);
    for (int i = 0; i < STEPS; i++) {
        float start = total * step_start(i, STEPS);
        float end = total * step_start(i + 1, STEPS);
        Air air = air_at(altitude_along(altitude, rise, (start + end) / 2.0));
        optical_depth += air.extinction * (end - start);
    }
    store(exp(-optical_depth));
}

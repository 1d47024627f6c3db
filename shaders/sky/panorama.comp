// Fills a panorama, as seen from an altitude, by marching each ray through the air.

#include "sky/panorama.glsl"
#include "sky/planet.glsl"
#include "sky/table.glsl"

#pragma switch(BEHIND_CLOUDS)

uniform float altitude;

const int STEPS = 24;
const float LOWEST_VIEWPOINT_M = 2.0;
const float CLOUD_TRANSMISSION = 0.3;
const vec3 CLOUD_TINT = vec3(0.88, 1.0, 1.14);

// The light scattered into a ray. A ray that ends on the sea gives it per unit of opacity.
vec3 march(float start_altitude, vec3 ray, vec3 sun, bool ends_on_sea) {
    float total = max(ray_length(start_altitude, ray.y), LOWEST_VIEWPOINT_M);
    float cosine = dot(ray, sun);
    vec3 light = vec3(0.0);
    vec3 opacity = vec3(0.0);
    for (int i = 0; i < STEPS; i++) {
        // The steps are shortest where the air is densest.
        float start = step_start(i, STEPS);
        float end = step_start(i + 1, STEPS);
        if (ends_on_sea) {
            start = 1.0 - step_start(STEPS - i, STEPS);
            end = 1.0 - step_start(STEPS - i - 1, STEPS);
        }
        float middle = total * (start + end) / 2.0;
        float height = altitude_along(start_altitude, ray.y, middle);
        float sun_rise = sun_rise_along(start_altitude, ray, sun, middle);
        Air air = air_at(height);
        vec3 toward_eye = air.rayleigh * rayleigh_phase(cosine) + air.mie * mie_phase(cosine);
        vec3 source = toward_eye * sunlight_at(height, sun_rise)
                    + (air.rayleigh + air.mie) * bounced_light_at(height, sun_rise);
        vec3 stopped = (1.0 - opacity) * extinguished(air.extinction * total * (end - start));
        light += stopped * source / air.extinction;
        opacity += stopped;
    }
    return ends_on_sea ? light / opacity : light;
}

// The CIE overcast sky: three times as bright at the zenith as at the horizon.
vec3 overcast(vec3 ray, vec3 sun) {
    vec3 direct = sunlight_at(cloud_base, sun.y) * max(sun.y, 0.0);
    vec3 diffuse = TAU * bounced_light_at(cloud_base, sun.y);
    float zenith = CLOUD_TRANSMISSION * luminance(direct + diffuse) * 9.0 / (7.0 * PI);
    return CLOUD_TINT * zenith * (1.0 + 2.0 * max(ray.y, 0.0)) / 3.0;
}

void main() {
    vec2 place = table_place();
    float signed_root = 2.0 * place.y - 1.0;
    float height = max(altitude, LOWEST_VIEWPOINT_M);
    // The round planet's horizon is lifted to where the flat sea has its own.
    float horizon = horizon_rise(height);
    float rise = horizon + signed_root * abs(signed_root) * (1.0 - sign(signed_root) * horizon);
    float cosine = 1.0 - 2.0 * square(place.x);
    vec2 level = vec2(cosine, sqrt(saturate(1.0 - square(cosine))));
    level *= sqrt(saturate(1.0 - square(rise)));
    vec3 ray = vec3(level.x, rise, level.y);
    vec3 sun = vec3(length(sun_direction.xz), sun_direction.y, 0.0);

    vec3 clear = march(height, ray, sun, signed_root < 0.0);
    float is_under = 1.0 - smoothstep(1.0, 1.4, altitude / cloud_base);
    // The camera sees the clouds themselves, and through their gaps a clearer sky.
    float through_gaps = BEHIND_CLOUDS != 0 ? 0.6 * smoothstep(0.05, 0.6, ray.y) : 0.0;
    vec3 grey = overcast(ray, sun);
    vec3 glareless = clear / (1.0 + luminance(clear) / max(2.5 * luminance(grey), 1e-12));
    store(mix(clear, mix(grey, glareless, through_gaps), is_under * cloud_veil()));
}

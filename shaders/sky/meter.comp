// Measures the light at sea level, and picks an exposure for it. The camera has no say in it,
// so the picture does not pump as the camera turns.

#include "sky/panorama.glsl"
#include "sky/planet.glsl"

layout(local_size_x = 1) in;

uniform sampler2D sky_from_sea;
uniform float exposure_bias;

// Read back as the block in sky/light.glsl.
layout(std430, binding = 0) writeonly buffer Measured {
    vec3 sun_irradiance;
    float exposure;
    vec3 sky_irradiance;
};

const int BEARINGS = 16;
const int RISES = 16;
// How bright the sky's average shows, before tone mapping.
const float SKY_KEY = 0.34;
// The eye does not fully adapt to less light than this, so dusk stays darker than day.
const float DUSK_RADIANCE = 0.004;
const float DUSK_ADAPTATION = 0.8;

void main() {
    vec3 irradiance = vec3(0.0);
    float average = 0.0;
    for (int i = 0; i < BEARINGS * RISES; i++) {
        float column = sin(PI / 2.0 * (float(i % BEARINGS) + 0.5) / float(BEARINGS));
        float rise = (float(i / BEARINGS) + 0.5) / float(RISES);
        vec3 radiance = read_panorama(sky_from_sea, column, sqrt(rise)) / float(BEARINGS * RISES);
        irradiance += TAU * rise * radiance;
        average += luminance(radiance);
    }
    sky_irradiance = irradiance;
    sun_irradiance = sunlight_at(0.0, sun_direction.y) * sun_through_cloud();
    float dimness = clamp(average / DUSK_RADIANCE, 1e-8, 1.0);
    exposure = exposure_bias * SKY_KEY / max(average, 1e-12) * pow(dimness, 1.0 - DUSK_ADAPTATION);
}

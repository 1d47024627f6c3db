// Measures the light at sea level, and picks an exposure for it. The camera has no say in it,
// so the picture does not pump as the camera turns.

#include "sky/panorama.glsl"
#include "sky/planet.glsl"

layout(local_size_x = 1) in;

uniform sampler2D sky_from_sea;
uniform float exposure_bias;

// Read back as the block in sky/light.glsl.
layout(std430) writeonly buffer Measured {
    vec3 sun_irradiance;
    float exposure;
    vec3 sky_irradiance;
    float storage_gain;
};

const int BEARINGS = 16;
const int RISES = 16;
// How bright the sky's metered level shows, before tone mapping.
const float SKY_KEY = 0.48;
// The eye does not fully adapt to less light than this, so dusk stays darker than day.
const float DUSK_RADIANCE = 0.004;
const float DUSK_ADAPTATION = 0.84;

vec3 sky_sample(int index, out float rise) {
    float column = sin(PI / 2.0 * (float(index % BEARINGS) + 0.5) / float(BEARINGS));
    float root = (float(index / BEARINGS) + 0.5) / float(RISES);
    rise = root * root;
    return read_panorama(sky_from_sea, column, root);
}

void main() {
    const float SAMPLES = float(BEARINGS * RISES);
    vec3 irradiance = vec3(0.0);
    float mean_square = 0.0;
    for (int i = 0; i < BEARINGS * RISES; i++) {
        float rise;
        vec3 radiance = sky_sample(i, rise);
        irradiance += 2.0 * TAU * rise * sqrt(rise) * radiance / SAMPLES;
        // The samples crowd toward the horizon, where cameras look, and squaring favours the
        // bright side, which would otherwise burn out at sunset.
        mean_square += square(luminance(radiance)) / SAMPLES;
    }
    // The panorama leaves out the sunlit sides of scattered clouds.
    float sunlit_cloud = cloud_cover * (1.0 - cloud_veil());
    sunlit_cloud *= 0.1 + 0.3 * max(sun_direction.y, 0.0);
    sky_irradiance = irradiance + sunlit_cloud * sunlight_at(cloud_base, sun_direction.y);
    sun_irradiance = sunlight_at(0.0, sun_direction.y);
    float level = max(sqrt(mean_square), 1e-12);
    float dimness = min(level / DUSK_RADIANCE, 1.0);
    // Scattered clouds are brighter than the sky that was metered, and should keep their detail.
    level *= 1.0 + 0.5 * smoothstep(0.0, 0.2, cloud_cover) * (1.0 - cloud_veil());
    storage_gain = 1.0 / level;
    exposure = exposure_bias * SKY_KEY / level * pow(dimness, 1.0 - DUSK_ADAPTATION);
}

// Light that shines through thin crests, and off foam.

#include "water/foam_coverage.glsl"
#include "water/water_volume.glsl"

// What is left of daylight after a few metres of sea, against how much the deep sends back.
const vec3 CREST_TINT = vec3(1.6, 3.7, 5.0);
const float FOAM_ALBEDO = 0.85;

// Where a high, pinched crest turns its face to the eye, the light behind it comes through.
vec3 subsurface_scatter(WaterSample water, float sun_visibility) {
    float height = water.position.y / max(wave_height, 1e-3);
    float thinness = saturate(0.25 + height - 1.2 * water.slopes.divergence);
    float facing = saturate(0.12 + 2.6 * dot(water.slopes.mean, water.ray.xz));
    float backlit = square(square(saturate(dot(water.ray, sun_direction))));
    vec3 behind = 0.25 * sky_irradiance + 0.55 * sun_visibility * backlit * sun_irradiance;
    return square(thinness) * facing * behind * CREST_TINT * luminance(water_colour) / PI;
}

// Bubbles under the surface send back light that has been through only a little water.
vec3 bubble_glow(Foam foam, float sun_visibility) {
    vec3 daylight = sky_irradiance + sun_visibility * sunlight_entering();
    return foam.aeration * daylight * vec3(0.02, 0.085, 0.09) / PI;
}

vec3 foam_light(Foam foam, WaterSample water, float sun_visibility) {
    // It is lumpy and lets light through, so even a sun on the horizon catches it.
    float facing = dot(normal_of(water.slopes.mean), sun_direction);
    float caught = 0.85 * max(facing + 0.05 * foam.grain, 0.0) + 0.14;
    vec3 daylight = sky_irradiance * (1.1 + 0.09 * foam.grain);
    daylight += sun_visibility * caught * sun_irradiance;
    return FOAM_ALBEDO * foam.thickness * daylight / PI;
}

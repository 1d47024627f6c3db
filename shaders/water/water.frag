// Shades the water.

#include "sky/haze.glsl"
#include "water/body.glsl"
#include "water/glints.glsl"
#include "water/reflection.glsl"
#include "water/sample.glsl"

uniform float sample_weight;

out vec4 radiance;

vec3 seen_from_above(WaterSample water) {
    vec3 eye = -water.ray;
    vec4 sky = reflected_sky(water.slopes, eye);
    vec3 body = (1.0 - sky.a) * upwelling(normal_of(water.slopes.mean));
    Slopes glinting = with_glints(water.slopes, water.rest, water.pixel);
    vec3 leaving = sky.rgb + body + reflected_sun(water.slopes, glinting, eye);
    return through_haze(leaving, water.ray, water.range, 0.0);
}

// The sky through Snell's window, and outside it the deep, totally reflected.
vec3 seen_from_below(WaterSample water) {
    vec3 normal = -normal_of(water.slopes.mean);
    float reflectance = fresnel(dot(-water.ray, normal), 1.0 / WATER_INDEX);
    vec3 outward = refract(water.ray, normal, WATER_INDEX);
    vec3 sky = read_panorama(sky_from_sea, outward) * square(WATER_INDEX);
    vec3 leaving = mix(sky, underwater_glow(reflect(water.ray, normal)), reflectance);
    return through_water(leaving, water.ray, water.range);
}

void main() {
    WaterSample water = sample_water();
    vec3 light = seen_from_above(water);
#if AMONG_WAVES
    light = submersion > 0.0 ? seen_from_below(water) : light;
#endif
    radiance = vec4(sample_weight * light, 1.0);
}

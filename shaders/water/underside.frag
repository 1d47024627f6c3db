// Shades the surface from below: the sky through Snell's window, and outside it the water and
// its bed, totally reflected.

#include "lib/fresnel.glsl"
#include "sky/cloud_shadow.glsl"
#include "sky/environment_map.glsl"
#include "water/capillaries.glsl"
#include "water/seabed.glsl"
#include "water/subsurface.glsl"
#include "water/underwater_fog.glsl"

uniform float sample_weight;

out vec4 radiance;

// Refraction turns a ray by a third of a slope, so the sun is smeared far less than in glitter.
const float SUN_SMEAR = 0.1;
const float MIRROR_BLUR = 0.15;
const float FOAM_TRANSMISSION = 0.4;

vec3 refracted_sun(vec3 outward, Slopes slopes) {
    float variance = SUN_SMEAR * (slopes.covariance.x + slopes.covariance.y) + square(SUN_RADIUS);
    vec3 miss = outward - sun_direction;
    return sun_irradiance * exp(-dot(miss, miss) / (2.0 * variance)) / (TAU * variance);
}

// The bed, as the surface mirrors it, and the share of it that the water between lets through.
struct MirroredBed {
    vec3 light;
    vec3 passed;
};

MirroredBed mirrored_bed(WaterSample water, float sun_visibility) {
#if HAS_SEABED
    vec3 down = reflect(water.ray, normal_of(water.slopes.mean));
    float range = max(water.position.y + water.shoal.depth, 0.0) / max(-down.y, 1e-3);
    float roughness = sqrt(max(water.slopes.covariance.x + water.slopes.covariance.y, 0.0));
    float footprint = exp2(water.log2_pixel) + MIRROR_BLUR * roughness * range;
    vec3 bed = water.position + down * range;
    vec3 light = seabed_light(bed, water.shoal.depth, footprint, sun_visibility);
    return MirroredBed(light, exp(-water_extinction * range));
#else
    return MirroredBed(vec3(0.0), vec3(0.0));
#endif
}

vec3 through_facet(vec2 slope, WaterSample water, MirroredBed bed, float sun_visibility) {
    vec3 normal = -normal_of(slope);
    float reflectance = fresnel(dot(-water.ray, normal), 1.0 / WATER_INDEX);
    vec3 outward = refract(water.ray, normal, WATER_INDEX);
    vec3 sky = read_environment(outward);
    sky += sun_visibility * refracted_sun(outward, water.slopes);
    vec3 deep = underwater_glow(reflect(water.ray, normal), 1.0, 1.0);
    vec3 reflected = mix(deep, bed.light, bed.passed);
    // Light is compressed into a narrower cone as it enters, which makes it brighter.
    return mix(sky * square(WATER_INDEX), reflected, reflectance);
}

void main() {
    WaterSample water = sample_water(true);
    water.slopes = with_capillaries(water);
    Foam foam = foam_at(water);
    float sun_visibility = cloud_shadow(water.position) * water.shoal.sun_visibility;
    sun_visibility *= object_shadow(water.position, sun_direction);
    // Two facets match the spread of the slopes, which frays the window's rim.
    vec2 along = direction_of(water.ray.xz);
    vec2 spread = along * sqrt(max(quadratic_form(water.slopes.covariance, along), 0.0));
    MirroredBed bed = mirrored_bed(water, sun_visibility);
    vec3 leaving = through_facet(water.slopes.mean - spread, water, bed, sun_visibility) / 2.0
                 + through_facet(water.slopes.mean + spread, water, bed, sun_visibility) / 2.0;
    vec3 through_foam = FOAM_TRANSMISSION * foam_light(foam, water, sun_visibility);
    leaving = mix(leaving, through_foam, foam.cover * foam.opacity);
    radiance = sample_weight * vec4(underwater_fog(leaving, water.ray, water.range), 1.0);
}

// Follows a ray through a slab of clouds, and through the air that they shade.

#include "sky/cloud_light.glsl"
#include "sky/cloud_ray.glsl"
#include "sky/crepuscular_rays.glsl"

const float FARTHEST = 62.0;  // In the slab's altitude. Beyond, clouds would only sparkle.
const float STEP_BLUR = 0.07;  // Of an even step. It hides the steps.
const float HUMID_HAZE = 1.35;  // The damp air among clouds is hazier than its height says.
const float SUNWARD_TILES = 0.003;
const float SHADED_REACH = 30.0;  // thicknesses. Farther haze is left in the sun.
const float THINNEST_AIR = 1e-20;  // 1/m. Seen from orbit, its extinction would round to zero.

// What it found: the light is per unit of opacity, and as yet unhazed.
struct CloudHit {
    vec3 light;
    float opacity;
    float range;
    float height;
};

vec3 sunlight_on(CloudRay sight, float range, float height) {
    float rise = sun_sin_elevation_along(sight.origin.y, sight.ray, sun_direction, range);
    return key_light_at(height, rise);
}

CloudHit march_cumuliform(CloudRay sight, vec2 stretch) {
    Crossing crossing = crossing_of(sight, stretch);
    float stepped = IS_BANK != 0 ? 0.0 : STEP_BLUR * (stretch.y - stretch.x) / float(cloud_steps);
    vec2 log2_blur = log2(max(sight.spread * stretch, stepped) + 1.0) - log2_cloud_tile;
    Scattered found = scattered_along(crossing, dot(sight.ray, sun_direction), log2_blur);

    float range = stretch.x + cloud_thickness * found.travelled;
    vec3 place = place_along(crossing, found.travelled);
    float height = cloud_base + cloud_thickness * saturate(place.z);
    vec3 light = cumuliform_light(found.light, sight.ray, sunlight_on(sight, range, height));
    return CloudHit(light, found.opacity, range, height);
}

CloudHit cross_stratiform(CloudRay sight, float range) {
    vec2 place = tile_coordinates(cloud_transform, sight.ray.xz * range);
    float rise = abs(rise_along(sight, range)) + 0.02;
    float log2_blur = log2(sight.spread * range * inversesqrt(rise) + 1.0) - log2_cloud_tile;
    vec2 toward_sun = direction_of(tile_offset(cloud_transform, sun_direction.xz));
    float depth = stratiform_depth(place, log2_blur);
    float sunward = stratiform_depth(place + SUNWARD_TILES * toward_sun, log2_blur);
    vec3 light = stratiform_light(depth, sunward, sight.ray, sunlight_on(sight, range, cloud_base));
    return CloudHit(light, 1.0 - exp(-depth * inversesqrt(rise)), range, cloud_base);
}

CloudHit first_hit(CloudRay sight) {
    CloudHit hit = CloudHit(vec3(0.0), 0.0, 0.0, cloud_base);
#if IS_STRATIFORM
    float range = range_to(sight, cloud_base);
    float reach = min(sight.farthest, FARTHEST * 3.0 * (cloud_base + abs(sight.origin.y)));
    if (range > 0.0 && range < reach) {
        hit = cross_stratiform(sight, range);
    }
#else
    vec2 stretch = cloudy_stretch(sight);
    if (stretch.y > stretch.x) {
        hit = march_cumuliform(sight, stretch);
    }
#endif
    float farthest = FARTHEST * (cloud_base + cloud_thickness) / 2.0 + 6.0 * abs(sight.origin.y);
    hit.opacity *= exp(-square(hit.range / farthest));
    return hit;
}

// The light that the air along a ray scatters into it: straight from the sun, and from all round.
struct Inscatter {
    vec3 direct;
    vec3 diffuse;
};

// Per unit of opacity. It is read part way, since by a low sun the air near the sea is far dimmer
// than the sky beyond it.
Inscatter inscatter_at(CloudRay sight, float range) {
    float height = max(position_along(sight, range).y, 0.0);
    float rise = sun_sin_elevation_along(sight.origin.y, sight.ray, sun_direction, range);
    float cosine = dot(sight.ray, sun_direction);
    Air air = air_at(height);
    vec3 scattering = air.rayleigh * rayleigh_phase(cosine) + air.mie * mie_phase(cosine);
    vec3 direct = scattering / (air.extinction + THINNEST_AIR) * sun_and_aureole_at(height, rise);
    return Inscatter(key_strength * direct, key_strength * multiscatter_at(height, rise));
}

// How far the air that the slab may shade reaches.
float shaded_reach(CloudRay sight) {
    float top = sight.ray.y < 0.0 ? 0.0 : cloud_base + 0.6 * cloud_thickness;
    float farthest = min(SHADED_REACH * cloud_thickness, sight.farthest + 1.0);
    return clamp(range_to(sight, top), 1.0, farthest);
}

// A layer that takes that light out of the sky behind it: its own light, and its opacity.
vec4 veil_of(vec3 lost, vec3 sky) {
    vec3 shares = lost / (sky + 1e-20);
    float opacity = max(shares.r, max(shares.g, shares.b));
    return vec4(opacity * sky - lost, opacity);
}

// The clouds' light times `pre_exposure`, and in alpha their transmittance. Shaded air is a veil.
vec4 march_clouds(CloudRay sight, sampler2D sky_view) {
    CloudHit hit = first_hit(sight);
    float altitude = max(sight.origin.y, 0.0);
    vec3 beyond = air_transmittance(altitude, sight.ray.y) * step(0.0, sight.ray.y);
    vec3 sky_opacity = 1.0001 - beyond * sun_through_fog(altitude, sight.ray.y);
    vec4 sky = read_sky_table(sky_view, sight.ray);
    vec3 hidden = 1.0 - exp(-HUMID_HAZE * hit.range * air_extinction(altitude, hit.height));
    vec3 nearer = min(hidden / sky_opacity, 1.0);
    vec3 haze = nearer * sky.rgb;
    vec4 veil = vec4(0.0);
#if !IS_STRATIFORM
    float range = mix(shaded_reach(sight), hit.range, hit.opacity);
    vec3 extinction = air_extinction(altitude, max(position_along(sight, range).y, 0.0));
    vec3 opacity = 1.0 - exp(-extinction * range);
    Inscatter air = inscatter_at(sight, range / (2.0 + opacity.g));
    float shaded = shaded_haze(sight, range, extinction.g + THINNEST_AIR);
    // At night the moon is the key, and the table also has what is left of the sun's light.
    vec3 diffuse = key_strength.g == 1.0 ? hidden * air.diffuse : nearer * in_shade(sky);
    haze = mix(haze, diffuse + (1.0 - shaded) * hidden * air.direct, sunlit_air());
    // Land and sea have their own haze, so they are veiled only where they are lost in it.
    shaded *= pow(1.0 - exp(-extinction.g * sight.farthest), 6.0) * step(0.0, sight.ray.y);
    vec3 direct = min(opacity * air.direct, sky.rgb - in_shade(sky));
    veil = veil_of(sunlit_air() * shaded * direct, sky.rgb);
#endif
    vec3 light = mix(veil.rgb, haze + (1.0 - hidden) * hit.light, hit.opacity);
    return vec4(clamp(pre_exposure * light, 0.0, 6e4), (1.0 - hit.opacity) * (1.0 - veil.a));
}

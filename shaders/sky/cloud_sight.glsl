// Where a ray crosses the slab of clouds.

#include "sky/cloud_density.glsl"

const float ENDLESS = 1e9;  // m
const float LONGEST_PATH = 22.0;  // thicknesses

struct CloudRay {
    vec3 origin;
    vec3 ray;
    float farthest;  // Where it meets something.
    float spread;    // The angle to the next ray.
};

CloudRay toward_sun_from(vec3 position) {
    vec3 to_sun = vec3(sun_direction.x, max(sun_direction.y, 0.0), sun_direction.z);
    return CloudRay(position, to_sun, ENDLESS, 0.0);
}

// Clouds curve away overhead, so that they reach the horizon. From above they lie flat.
float range_to(CloudRay sight, float height) {
    float climb = height - sight.origin.y;
    float rise = sight.ray.y;
    return rise < 0.0 ? climb / min(rise, -1e-6) : range_to_height(climb, rise);
}

// The sine of a ray's elevation some way along it, where the planet has curved away.
float rise_along(CloudRay sight, float range) {
    return sight.ray.y + (sight.ray.y < 0.0 ? 0.0 : range / PLANET_RADIUS);
}

vec3 position_along(CloudRay sight, float range) {
    return sight.origin + range * vec3(sight.ray.x, rise_along(sight, range / 2.0), sight.ray.z);
}

// The ranges between which a ray might be in cloud.
vec2 cloudy_stretch(CloudRay sight) {
    vec2 bounds = vec2(range_to(sight, cloud_base), range_to(sight, cloud_base + cloud_thickness));
    vec2 stretch = vec2(max(min(bounds.x, bounds.y), 0.0), max(bounds.x, bounds.y));
#if IS_BANK && HAS_BANKS
    vec2 to_bank = bank_places[bank].xy - sight.origin.xz;
    float level = max(dot(sight.ray.xz, sight.ray.xz), 1e-9);
    float nearest = dot(to_bank, sight.ray.xz) / level;
    vec2 miss = to_bank - nearest * sight.ray.xz;
    float within = square(0.44 * BANK_SPAN_RADII * bank_places[bank].w) - dot(miss, miss);
    float half_chord = sqrt(max(within, 0.0) / level);
    stretch = vec2(max(stretch.x, nearest - half_chord), min(stretch.y, nearest + half_chord));
#endif
    stretch.y = min(stretch.y, stretch.x + LONGEST_PATH * cloud_thickness);
    return vec2(stretch.x, min(stretch.y, sight.farthest));
}

// A stretch of a ray, as places in the clouds.
struct Crossing {
    vec3 first;
    vec3 stride;  // For each thickness along it.
    float path;   // thicknesses
};

vec3 place_along(Crossing crossing, float travelled) {
    return crossing.first + crossing.stride * travelled;
}

// The stride is that of the whole chord. It has to follow the map's warp, or far clouds all lean.
Crossing crossing_of(CloudRay sight, vec2 stretch) {
    float path = max(stretch.y - stretch.x, 0.0) / cloud_thickness;
    vec3 first = cloud_place(position_along(sight, stretch.x));
    float chord = max(path, 0.1);
    vec3 last = cloud_place(position_along(sight, stretch.x + chord * cloud_thickness));
    return Crossing(first, (last - first) / chord, path);
}

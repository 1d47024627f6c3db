// Shades the land. The sea darkens it, and leaves a film on it that mirrors the sky.

#include "core/materials.glsl"
#include "lighting/shadows_on_land.glsl"
#include "lighting/solid.glsl"
#include "surface/swash.glsl"
#include "sky/environment_map.glsl"
#include "terrain/packed_land.glsl"

uniform float sample_weight;

out vec4 radiance;

const float FILM_ROUGHNESS = 0.16;
const float SATURATED_FILM = 0.75;
const float DAMP = 0.45;  // Against wet, for sand that only earlier waves have reached.

vec3 sky_in_film(Solid land, vec3 position) {
    vec3 ray = normalize(position - vec3(0.0, camera_height, 0.0));
    vec3 reflected = reflect(ray, land.normal);
    vec3 sky = read_environment(vec3(reflected.x, abs(reflected.y), reflected.z));
    return sky * fresnel(max(dot(land.normal, -ray), 0.07), WATER_INDEX);
}

void main() {
    vec3 position = position_at(gl_FragCoord.xy, gbuffer_at(gl_FragCoord.xy).z);
    ShoreLand land = unpack_land(texelFetch(materials, ivec2(gl_FragCoord.xy), 0));
    Wetting washed = wetting_at(shoal_at(position.xz), position.y);
    float wetness = land.wetness * mix(DAMP, 1.0, max(land.saturation, land.bare_rock));
    wetness = max(wetness, washed.soak);
    float film = max(washed.film, SATURATED_FILM * land.saturation * wetness);
    film *= 1.0 - 0.8 * land.bare_rock;

    Solid solid = land.solid;
    solid.albedo *= 1.0 - WET_SAND_DARKENING * wetness - 0.14 * wetness * land.bare_rock;
    solid.sun_visibility *= sun_on_land(position);
    solid.gloss = 0.5 * wetness;
    solid.roughness = mix(solid.roughness, FILM_ROUGHNESS, film);
    vec3 mirrored = film * sky_in_film(solid, position);
    solid.albedo *= 1.0 - 0.4 * film;
    radiance = sample_weight * vec4(solid_in_air(solid, position, mirrored), 1.0);
}

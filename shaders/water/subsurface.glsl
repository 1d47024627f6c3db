// Light that shines through thin crests, and off foam.

#include "water/white_water.glsl"
#include "water/water_volume.glsl"

// What is left of daylight after a few metres of sea, against how much the deep sends back.
const vec3 CREST_TINT = vec3(1.6, 3.7, 5.0);
const float FOAM_ALBEDO = 0.62;
const float LEVEL_THINNESS = 0.25;     // How much light a level sea lets through, as a crest does.
const float PINCH_THINNING = 1.2;      // How much thinner compression makes a crest.
const float LEVEL_FACING = 0.12;
const float FACING_PER_SLOPE = 2.6;
const float CREST_SKY_SHARE = 0.06;
const float CREST_SUN_SHARE = 0.55;
const vec3 BUBBLE_ALBEDO = vec3(0.022, 0.066, 0.072);
const vec3 SURF_ABSORPTION = vec3(0.52, 0.18, 0.28);  // 1/m
const float FACE_SHARE = 0.36;
const float FOAM_DIRECT_SHARE = 0.85;  // Of the sun, by Lambert's law.
const float FOAM_WRAP_SHARE = 0.14;    // Of the sun, whichever way the foam faces.
const float SKY_UNEVENNESS = 0.8;      // Even a clouded sky is brighter on the sun's side.
const float LUMP_SLOPE = 0.42;
// For each deviation that a hollow lies deep. Its light has crossed water, which takes the red.
const vec3 LUMP_SHADE = vec3(0.27, 0.21, 0.17);
const float LUMP_TOP = 0.5;  // In deviations. Nothing shades what is higher.

// Where a high, pinched crest turns its face to the eye, the light behind it comes through.
vec3 subsurface_scatter(WaterSample water, float sun_visibility) {
    float height = water.position.y / max(wave_height, 1e-3);
    float thinness = saturate(LEVEL_THINNESS + height - PINCH_THINNING * water.slopes.divergence);
    float facing = saturate(LEVEL_FACING + FACING_PER_SLOPE * dot(water.slopes.mean, water.ray.xz));
    float backlit = square(square(saturate(dot(water.ray, sun_direction))));
    vec3 behind = CREST_SKY_SHARE * sky_irradiance
                + CREST_SUN_SHARE * sun_visibility * backlit * sun_irradiance;
    return square(thinness) * facing * behind * CREST_TINT * luminance(water_colour) / PI;
}

// The light that comes through a breaker's face, which the water and its sand turn green.
vec3 through_face(Surf surf, WaterSample water, float sun_visibility) {
    float backlit = square(saturate(0.5 + 0.5 * dot(water.ray, sun_direction)));
    vec3 behind = sky_irradiance + sun_visibility * (0.25 + 1.1 * backlit) * sun_irradiance;
    vec3 passed = exp(-(SURF_ABSORPTION + 0.5 * water_absorption) * surf.wall);
    return FACE_SHARE * behind * passed / PI;
}

// Bubbles under the surface send back light that has been through only a little water.
vec3 bubble_glow(Foam foam, WaterSample water, float sun_visibility) {
    vec3 daylight = sky_irradiance + sun_visibility * sunlight_entering();
    float room = HAS_SURF != 0 ? saturate(water.position.y + water.shoal.depth) : 1.0;
    return room * foam.plume * daylight * BUBBLE_ALBEDO / PI;
}

vec3 foam_light(Foam foam, WaterSample water, float sun_visibility) {
    vec3 openness = 1.0 / (1.0 - LUMP_SHADE * min(foam.lumps.x, LUMP_TOP));
    // Surf is deep enough to shade itself, between its bubbles and under its crest.
    float steepness = saturate(2.0 * length(water.slopes.regular));
    float sunken = max(0.45 - 0.3 * foam.grain + 6.0 * steepness, 0.0);
    openness /= 1.0 + foam.surf.murk * sunken * LUMP_SHADE;
    // Foam is lumpy and lets light through, so even a sun on the horizon catches it.
    float facing = dot(normal_of(water.slopes.mean + LUMP_SLOPE * foam.lumps.yz), sun_direction);
    float caught = FOAM_DIRECT_SHARE * max(facing + 0.05 * foam.grain, 0.0) + FOAM_WRAP_SHARE;
    caught += FACE_SHARE * foam.surf.face * saturate(0.6 + 0.35 * (foam.grain + foam.lumps.x));
    float toward_bright = SKY_UNEVENNESS * (facing - sun_direction.y);
    vec3 daylight = sky_irradiance * max(1.1 + 0.09 * foam.grain + toward_bright, 0.75);
    daylight += sun_visibility * caught * sun_irradiance;
    return FOAM_ALBEDO * openness * daylight / PI;
}

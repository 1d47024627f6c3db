// A sprite of a splash. A crown of drops flies outward, and then the crater closes into a jet.

#include "lib/random.glsl"
#include "particles/splash.glsl"
#include "particles/sprite_vertex.glsl"

uniform bool is_wake;  // A wake throws a low, wide spray with no jet.

// Lengths are in heights of the splash, and times in flights of its highest drop.
const float CRATER_RADIUS = 0.13;
const float CROWN_SPEED = 0.8;
const float CROWN_FINGERS = 11.0;
const float JET_DELAY = 0.22;
const float STREAK_STRETCH = 2.2;
const float LEAST_RADIUS_PIXELS = 1.0;
const float FOOT_SHADE = 0.5;

void main() {
    uvec2 index = uvec2(gl_VertexID / 6, seed);
    vec3 chance = random3(uvec3(index, 0));
    vec3 variety = random3(uvec3(index, 1));
    bool is_jet = !is_wake && index.x % 5u == 0u;
    float angle = TAU * chance.x;
    vec2 outward = vec2(cos(angle), sin(angle));

    // The crown's rim breaks into fingers, which fly highest.
    float finger = 0.8 + 0.2 * sin(CROWN_FINGERS * angle + 3.0 * sin(2.0 * angle + seed));
    float rise = mix(0.2, 1.0, chance.y) * (is_jet ? 1.0 : CROWN_SPEED * finger);
    float spread = is_jet ? 0.3 * square(chance.z) : rise * mix(0.7, 1.9, square(chance.z));
    float age = splash_age - (is_jet ? JET_DELAY : 0.0);
    float start = is_jet ? 0.5 * variety.z : is_wake ? 4.0 * variety.z : 0.8 + 0.4 * variety.z;
    vec2 level = outward * (start * CRATER_RADIUS + spread * age);
    vec3 position = splash_origin;
    position += splash_height * vec3(level.x, 4.0 * age * (rise - age), level.y);

    // The slow water is a sheet, and the fast water is drops.
    float radius = splash_height * mix(0.05, 0.005, sqrt(chance.y)) * (0.6 + variety.x);
    float pixel = distance(position, vec3(0.0, camera_height, 0.0)) / focal_length;
    float drawn_radius = max(radius, LEAST_RADIUS_PIXELS * pixel);
    float flown = age / rise;
    float opacity = mix(0.25, 0.9, chance.y * variety.y) * (1.0 - 0.5 * flown);
    opacity *= sqrt(radius / drawn_radius);
    opacity *= float(flown > 0.0 && flown < 1.0);

    // The sheet shades its own foot.
    float shade = mix(FOOT_SHADE, 1.0, sqrt(chance.y)) * (0.75 + 0.5 * fract(7.0 * variety.x));
    SpriteLight light = sprite_light(position, opacity, 1.0 - chance.y, shade);
    vec3 flight = vec3(spread * outward.x, 4.0 * (rise - 2.0 * age), spread * outward.y);
    Mass mass = Mass(vec3(variety.zx, 1.0), vec2(0.1 / drawn_radius, 0.0));
    emit(position, streaked(flight, drawn_radius, STREAK_STRETCH), radius, light, mass, 0.0);
}

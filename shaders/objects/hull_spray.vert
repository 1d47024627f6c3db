// A sprite of the white water that a hull throws. Each flies again and again, and has no memory.

#include "lib/random.glsl"
#include "objects/waterplane.glsl"
#include "particles/sprite_vertex.glsl"
#include "surface/layers.glsl"

#pragma from ocean.constants import GRAVITY
#pragma from ocean.render.objects.hull_spray import LEAST_SPRAY_SPEED, LEAST_SURGE, LOOP_SECONDS
#pragma from ocean.render.objects.hull_spray import LEAST_ROLLER_SPEED, SURGE_AGES_S

uniform float spray_time;

in vec4 bow_place;  // These five are as objects/waterplane.glsl has them.
in vec4 bow_form;
in vec4 aft_breadths;
in vec4 fore_breadths;
in vec3 hull_state;
in float formula_height;  // At the stem.
// How fast the water rose up the hull, in m/s, at each of SURGE_AGES_S, from the stern to the bow.
in vec4 surge_0;
in vec4 surge_1;
in vec4 surge_2;
in vec4 surge_3;
in float first_sprite;
in float drop_scale;  // Few are drawn where it is small, and each then stands for several.

const float FULL_SPRAY_SPEED = 8.0;  // m/s
const float ROLLER_RUN = 11.0;       // In heights of the bow wave.
const float THROW_SHARE = 0.42;      // Of the hull's speed, upward at the most.
const float HIGHEST_BEAMS = 0.45;
const float BURST_GAIN = 9.0;        // A wave that is stopped short squirts up faster than it rose.
const float HIGHEST_BURST_BEAMS = 1.3;
const float STREAK_STRETCH = 3.0;

struct Flight {
    float flown;  // From 0 to 1.
    float life;   // s
    float side;
    vec3 chance;
    float luck;   // From 0 to 1: a weak throw shows only the sprites that have little.
};

struct Thrown {
    vec3 on_hull;  // Abaft the stem, up from the water, and to starboard.
    vec3 velocity;
    float radius;
    float opacity;
    float mass_height;  // It is 0 for drops and mist.
};

// The bow wave's top, which tumbles outward down its face.
Thrown roller(Waterplane hull, Flight flight) {
    Bow bow = hull.bow;
    float run = ROLLER_RUN * square(flight.chance.x) + 1.5 * flight.flown;
    float top = bow.height * crest_share(run), abaft = bow.setback + bow.height * run;
    float fallen = flight.flown * (0.4 + 0.8 * flight.chance.y);
    float aside = entrance_breadth(bow, abaft);
    aside += bow.height * CREST_SPREAD * max(run - CREST_RUN, 0.0);
    aside += (0.45 * top + 0.3 * bow.height) * (0.3 + 1.3 * fallen);
    float radius = drop_scale * (0.1 * bow.height + 0.16 * top) * (0.6 + 0.8 * flight.chance.z);
    vec3 on_hull = vec3(abaft, top * max(1.05 - square(fallen), 0.1), flight.side * aside);
    float opacity = 1.7 * smoothstep(0.0, 0.15, flight.flown);
    opacity *= (1.0 - square(square(flight.flown))) * saturate(3.0 * top / bow.height);
    opacity *= smoothstep(LEAST_ROLLER_SPEED, 2.0 * LEAST_SPRAY_SPEED, hull.speed);
    return Thrown(on_hull, UP, radius, opacity, 1.1 * top + 1e-3);
}

// It leaves the forward part of the waterline, outward, and lags behind the hull.
Thrown drop(Waterplane hull, Flight flight, bool is_mist) {
    Bow bow = hull.bow;
    float beam = 2.0 * bow.half_beam;
    float fastest = min(THROW_SHARE * hull.speed, sqrt(2.0 * GRAVITY * HIGHEST_BEAMS * beam));
    float rise = fastest * (0.35 + 0.65 * flight.chance.x);
    float age = flight.flown * 2.0 * rise / GRAVITY;
    float run = 4.0 * flight.chance.y, abaft = bow.setback + bow.height * run;
    vec3 start = vec3(abaft, 0.7 * bow.height * crest_share(run), entrance_breadth(bow, abaft));
    vec3 velocity = vec3(0.75 * hull.speed, rise, rise * (0.6 + flight.chance.z));
    vec3 flip = vec3(1.0, 1.0, flight.side), fall = GRAVITY * age * UP;
    float radius = is_mist ? 0.12 + 0.35 * flight.flown : 0.01 + 0.025 * flight.flown;
    radius *= sqrt(beam) * (is_mist ? sqrt(drop_scale) : drop_scale);
    float opacity = (is_mist ? 0.12 * drop_scale : 0.7) * (1.0 - flight.flown);
    opacity *= smoothstep(0.0, 0.08, flight.flown);
    opacity *= step(flight.luck, smoothstep(LEAST_SPRAY_SPEED, FULL_SPRAY_SPEED, hull.speed));
    vec3 on_hull = flip * (start + age * (velocity - fall / 2.0));
    return Thrown(on_hull, flip * (velocity - fall), radius, opacity, 0.0);
}

float surge_at(float abaft_share, float age) {
    vec4 stations = max(1.0 - abs(3.0 - 3.0 * abaft_share - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
    vec4 surges = stations * mat4(surge_0, surge_1, surge_2, surge_3);
    vec3 shares = clamp((age - SURGE_AGES_S.xyz) / (SURGE_AGES_S.yzw - SURGE_AGES_S.xyz), 0.0, 1.0);
    return surges.x + dot(shares, surges.yzw - surges.xyz);
}

// A wave bursts all round what lies still, and on the bow of what is under way.
Thrown burst(Waterplane hull, Flight flight, bool is_mist) {
    float beam = 2.0 * hull.bow.half_beam, age = flight.flown * flight.life;
    float pace = smoothstep(0.0, LEAST_SPRAY_SPEED, hull.speed);
    float around = mix(1.5 * flight.chance.x - 0.25, 0.22 * square(flight.chance.x), pace);
    float abaft = clamp(hull.bow.setback + around * hull.span, 0.0, hull.span);
    float surplus = max(surge_at(abaft / hull.span, age) - LEAST_SURGE, 0.0);
    float fastest = BURST_GAIN * surplus * inversesqrt(surplus + 0.3);
    fastest += 0.4 * hull.speed * saturate(surplus / 3.0);
    fastest = min(fastest, sqrt(2.0 * GRAVITY * HIGHEST_BURST_BEAMS * beam));
    float rise = min(fastest * (0.35 + 0.65 * square(flight.chance.y)), GRAVITY * flight.life);
    float outward = 0.1 + (0.3 + 0.7 * pace) * flight.chance.z;
    // Past either end of the side, it is across that end.
    float past = around - saturate(around);
    vec3 velocity = rise * vec3(sign(past) * outward, 1.0, outward);
    velocity.x += 0.5 * hull.speed;
    float breadth = half_breadth(hull, max(abaft, (1.0 - pace) * hull.span / 16.0));
    vec3 on_hull = vec3(abaft, 0.0, breadth * (1.0 - 4.0 * abs(past)));
    on_hull += age * (velocity - (is_mist ? 0.35 : 0.5) * GRAVITY * age * UP);
    on_hull.z *= flight.side;
    float highest = square(fastest) / (2.0 * GRAVITY);
    float radius = 0.08 * highest + 0.07 * fastest * age + 0.06 * sqrt(beam * saturate(surplus));
    radius *= drop_scale * (0.6 + 0.8 * flight.luck);
    float opacity = (1.0 - flight.flown) * saturate(fastest - 0.5) * step(-radius, on_hull.y);
    if (is_mist) {
        return Thrown(on_hull, UP, 2.0 * radius, 0.3 * opacity, 0.0);
    }
    opacity *= 1.6 - 1.1 * flight.chance.y;
    return Thrown(on_hull, UP, radius, opacity, 0.4 * highest + 1e-3);
}

void main() {
    mat4 shape = mat4(bow_place, bow_form, aft_breadths, fore_breadths);
    Waterplane hull = waterplane_of(shape, hull_state);
    uint index = uint(first_sprite) + uint(gl_VertexID / 6), kind = index / 2u % 10u;
    // Its flights divide the loop whatever the speed, so that a change of speed makes none jump.
    float lives = ceil(90.0 / sqrt(max(hull.bow.half_beam, 1.0)));
    bool is_burst = kind >= 3u && kind < 7u;
    lives *= is_burst ? float(1u + index / 20u % 3u) : 1.0;  // A low burst is soon over.
    float flights = spray_time / LOOP_SECONDS * lives + random3(uvec3(index, 0, 0)).x;
    uvec2 number = uvec2(index, mod(flights, lives));
    Flight flight = Flight(
        fract(flights), LOOP_SECONDS / lives, index % 2u == 0u ? 1.0 : -1.0,
        random3(uvec3(number, 1)), random3(uvec3(number, 2)).x
    );
    Thrown thrown = drop(hull, flight, kind == 9u);
    if (kind < 3u) {
        thrown = roller(hull, flight);
    } else if (is_burst) {
        thrown = burst(hull, flight, kind == 6u);
    }

    mat2 axes = bow_axes(hull.bow);
    vec3 position = vec3(hull.bow.stem + axes * thrown.on_hull.xz, thrown.on_hull.y).xzy;
    vec3 sea = layer_displacement(position.xz, shoal_at(position.xz), 0.2 * hull.bow.half_beam, 0);
    position.y += sea.y + formula_height;
    float solidity = float(thrown.mass_height > 0.0), radius = max(thrown.radius, 1e-4);
    vec3 velocity = vec3(axes * thrown.velocity.xz, thrown.velocity.y).xzy;
    float far = saturate(2.0 * (drop_scale - 1.0));
    vec2 offset = streaked(velocity, radius, kind < 7u || kind == 9u ? 1.15 : STREAK_STRETCH);
    // One that stands for several lies along the water, as they would, and is no larger ball.
    offset *= mix(vec2(1.0), vec2(1.2 * sqrt(drop_scale), 0.9 / drop_scale), solidity * far);
    float rise = (is_burst ? 0.6 : 0.2) + 0.85 * thrown.on_hull.y / (thrown.mass_height + 1e-6);
    vec2 scales = vec2(0.13 / radius, 1.0 / (thrown.mass_height + radius));
    Mass mass = Mass(vec3(flight.chance.zx, min(rise, 1.3)), scales);
    SpriteLight light = sprite_light(position, thrown.opacity, solidity, 1.0);
    emit(position, offset, radius, light, mass, solidity);
}

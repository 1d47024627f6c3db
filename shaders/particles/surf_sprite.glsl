// The white water of the surf. A sprite slides from its own place to the nearest crest of the
// strongest swell, and rides on that, or else to the nearest cliff, and waits for a wave there.

#include "particles/spray_sprite.glsl"
#include "surface/breakers.glsl"

uniform float lump_scale;  // With more sprites, each is smaller.

const int SLIDES = 3;
const float CLIFF_SHARE = 0.25;     // Of the sprites.
const int HALVINGS = 7;             // Of the search for a shore.
const float FIRST_SLIDE_SIDES = 0.12;
const float ROLLER_TURNS = 0.05;    // It reaches this far down the face.
const float LIP_TURNS = 0.012;      // The top of a wave that leans is this far behind its crest.
const float LUMP_HEIGHTS = 0.22;    // A sprite's radius, in the height of its wave.
const float LEAST_SIZE = 0.0008;    // In the side of its square.
const float SPLASH_HEIGHTS = 1.2;   // How high a plunging lip splashes up.
const float MIST_TRAIL_HEIGHTS = 2.5;
const float BURST_HEIGHTS = 5.0;
const float BURST_S = 3.2;
const float ROLLER_OPACITY = 1.35;
const float MIST_OPACITY = 0.27;

struct SurfSprite {
    vec2 rest;
    vec3 offset;  // From the water that rests there.
    float radius;
    float opacity;
    bool is_mist;
    float mass_height;  // Of the white water that it is part of.
};

Swell strongest_swell(vec2 rest, out float depth) {
    GroundPlace place = ground_place(rest);
    depth = -height_shadow_at(place).x;
    return swell_at(place, 0);
}

float arc(float age) {
    return 4.0 * age * (1.0 - age);
}

// A place that rides with a crest.
struct Ride {
    vec2 rest;
    vec3 onward;
    Breaker wave;
    float plunge;
    float tuft;      // A factor on the mist, which comes in tufts.
    float presence;  // From 0 to 1.
};

// `off_lip` is how far behind the lip, against the roller's reach.
Ride ride_nearest_crest(vec2 rest, float off_lip) {
    float depth;
    Swell swell = strongest_swell(rest, depth);
    float crest = round(swell.turns), target = crest + LIP_TURNS + ROLLER_TURNS * off_lip;
    // It changes crests half way between them, and is gone by then.
    float presence = 1.0 - smoothstep(0.38, 0.5, abs(swell.turns - crest));
    for (int i = 0; i < SLIDES; i++) {
        vec2 cycles = swell.cycles_per_metre;
        rest += (swell.turns - target) * cycles / (dot(cycles, cycles) + 1e-9);
        swell = strongest_swell(rest, depth);
    }
    Breaker wave = breaker_at(swell, crest, depth);
    presence *= smooth_between(REFORMING, wave.depth_ratio) * smoothstep(0.1, 0.3, wave.height);
    presence *= 1.0 - smoothstep(0.01, 0.04, abs(swell.turns - target));
    vec3 onward = vec3(direction_of(swell.cycles_per_metre), 0.0).xzy;
    float tuft = square(square(scallops(swell, crest)));
    return Ride(rest, onward, wave, plunging(swell, wave), tuft, presence);
}

// The wave outruns the mist that its lip sheds, which it begins to do just before it breaks.
SurfSprite mist(Sprite sprite, Ride ride, float radius, float splash) {
    Breaker wave = ride.wave;
    vec3 offset = -ride.onward * MIST_TRAIL_HEIGHTS * wave.height * square(sprite.age);
    offset.y = radius + (0.45 * wave.height + 0.5 * splash) * sprite.lift * sqrt(sprite.age);
    float opacity = MIST_OPACITY * lump_scale * ride.tuft * square(1.0 - sprite.age);
    opacity *= smooth_between(BREAKING_ONSET - 0.05, wave.breaking_ratio);
    opacity *= 1.0 - 0.75 * wave.collapse;
    return SurfSprite(ride.rest, offset, radius * (1.0 + 3.0 * sprite.age), opacity, true, 1.0);
}

// Most of a roller stands on the water, and grows and falls back there. The lip splashes some up.
SurfSprite roller(Sprite sprite, Ride ride, float radius, float splash, float off_lip) {
    Breaker wave = ride.wave;
    float thrown = splash * square(sprite.lift) * sprite.lift * arc(sprite.age);
    radius = (radius + 0.2 * lump_scale * thrown) * (0.55 + 0.65 * arc(sprite.age));
    float grown = smoothstep(1.05, 1.25, wave.breaking_ratio);
    radius *= 0.3 + 0.7 * grown;
    vec3 offset = ride.onward * (0.8 * radius + (0.1 * wave.height + 0.4 * splash) * sprite.age);
    offset.y = 0.3 * radius + 0.6 * thrown;
    float mass = (0.6 + 0.6 * grown) * wave.height + 0.45 * splash;
    float opacity = ROLLER_OPACITY * (1.0 - square(square(sprite.age)));
    // It spreads from the lip, down the face and the back. A tube is clear until its lip lands.
    float onset = 0.2 * min(abs(off_lip) * (1.0 + 12.0 * ride.plunge), 1.0);
    opacity *= smooth_between(BREAKING_ONSET + onset, wave.breaking_ratio);
    opacity *= 1.0 - 0.45 * thrown / (mass + 1e-6);
    return SurfSprite(ride.rest, offset, radius, opacity, false, mass);
}

SurfSprite on_crest(Sprite sprite, vec3 variety) {
    float off_lip = sprite.is_blown ? 0.0 : 0.45 - 1.3 * variety.x;
    Ride ride = ride_nearest_crest(sprite.rest, off_lip);
    Breaker wave = ride.wave;
    float crashing = smoothstep(1.1, 1.25, wave.breaking_ratio) * (1.0 - wave.collapse);
    float splash = wave.height * SPLASH_HEIGHTS * crashing * (0.6 + 0.8 * ride.plunge);
    float radius = LUMP_HEIGHTS * wave.height * (0.6 + 0.8 * variety.y) + LEAST_SIZE * sprite.side;
    SurfSprite found = roller(sprite, ride, lump_scale * radius, splash, off_lip);
    if (sprite.is_blown) {
        found = mist(sprite, ride, lump_scale * radius, splash);
    }
    found.opacity *= ride.presence * smoothstep(0.0, 0.15, sprite.age);
    return found;
}

SurfSprite on_cliff(Sprite sprite, vec3 variety) {
    float depth;
    vec2 rest = sprite.rest;
    Swell swell = strongest_swell(rest, depth);
    vec2 slide = FIRST_SLIDE_SIDES * sprite.side * direction_of(swell.cycles_per_metre);
    for (int i = 0; i < HALVINGS; i++) {
        rest += sign(depth) * slide;
        depth = still_depth(rest);
        slide /= 2.0;
    }
    swell = strongest_swell(rest, depth);
    float age = min(fract(swell.turns + 0.02 * variety.x) * swell.period / BURST_S, 1.0);
    float height = unbroken_height(swell, floor(swell.turns + 0.02 * variety.x)) / 2.0;
    float sheerness = smoothstep(0.25, 0.8, swell.bed_slope);
    float presence = sheerness * (1.0 - smoothstep(1.0, 3.0, abs(depth) / (1.0 + swell.bed_slope)));
    presence *= smoothstep(0.15, 0.6, height) * smoothstep(0.0, 0.05, age);

    float thrown = BURST_HEIGHTS * height * sheerness * (0.25 + square(sprite.lift) * sprite.lift);
    float radius = thrown / 2.0 * (0.1 + arc(0.7 * age)) + LEAST_SIZE * sprite.side;
    vec2 back = -direction_of(swell.cycles_per_metre) * (0.5 + variety.y) * (height + radius * age);
    vec3 offset = vec3(back, 0.6 * radius).xzy;
    float opacity = presence * ROLLER_OPACITY * (1.0 - age);
    return SurfSprite(rest, offset, radius, opacity, false, 0.3 * BURST_HEIGHTS * height);
}

SurfSprite surf_sprite_at(ivec2 cell) {
    Sprite sprite = sprite_at(cell);
    vec3 variety = random3(uvec3(cell, 1));
    SurfSprite found = on_crest(sprite, variety);
    if (variety.z < CLIFF_SHARE) {
        found = on_cliff(sprite, variety);
    }
    // Near the camera, a smaller square takes over.
    float away = length(vec3(found.rest, camera_height)) / sprite.side;
    found.opacity *= within_square(sprite) * (cell.y == 0 ? 1.0 : smoothstep(0.16, 0.26, away));
    return found;
}

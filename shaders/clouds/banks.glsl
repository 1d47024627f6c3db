// The cloud banks, from their lattice.

#pragma switch(BANKS)

#if BANKS > 0
uniform sampler2D bank_state;
uniform float bank_fraction;     // How far through its step the lattice is.
uniform vec4 bank_places[BANKS];  // x, z, the height of the base, and the radius.

const float BANK_SIDE = 128.0;
const float BANK_SPAN_RADII = 3.2;
const float BANK_HEIGHT_RADII = 0.7;  // As in ocean/render/banks.py.

// From 0 to about 1, at a place on its lattice from 0 to 1. It is 0 at the rim and beyond.
float bank_thickness(int bank, vec2 place) {
    float inside = 1.0 - smoothstep(0.42, 0.49, distance(place, vec2(0.5)));
    place = clamp(place, 0.5 / BANK_SIDE, 1.0 - 0.5 / BANK_SIDE);
    vec2 steps = textureLod(bank_state, vec2(place.x, (place.y + float(bank)) / BANKS), 0.0).xy;
    return inside * mix(steps.y, steps.x, bank_fraction);
}
#endif

// The share of the sun that they leave to a position.
float bank_shadow(vec3 position, vec3 to_sun) {
    float thickness = 0.0;
#if BANKS > 0
    for (int i = 0; i < BANKS; i++) {
        vec4 bank = bank_places[i];
        float climb = bank.z + 0.25 * BANK_HEIGHT_RADII * bank.w - position.y;
        vec2 there = position.xz + to_sun.xz * climb / max(to_sun.y, 0.02);
        float found = bank_thickness(i, 0.5 + (there - bank.xy) / (BANK_SPAN_RADII * bank.w));
        thickness += step(0.0, climb) * max(found - 0.17, 0.0);
    }
#endif
    return exp(-22.0 * thickness);
}

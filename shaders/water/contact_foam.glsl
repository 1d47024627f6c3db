// Contact foam: a ring around whatever floats, which the waves keep topping up. Its strength is on
// the scale of `breaking_at` in sea/foam_history.glsl, where foam begins at 0.

#include "water/sample.glsl"

#pragma from ocean.render.water.foam_sources import MAX_WATERPLANES
#pragma switch(HAS_CONTACT_FOAM)

uniform int waterplane_count;
uniform vec3 waterplanes[MAX_WATERPLANES];  // Discs: x and z at rest, and a radius.
#pragma indexed(waterplanes)
uniform vec2 foam_downwind;  // A unit vector.

const float TRAIL_START_M = 0.6;   // From this far downwind of its middle, the ring is drawn out.
const float TRAIL_STRETCH = 0.45;
const float CALM_STIRRING = 0.25;  // What a sea with no waves still stirs up.
const float CREST_STIRRING = 0.8;  // How much more a compressed crest stirs.
const float THINNING_PER_M = 1.3;
const float CONTACT_THRESHOLD = 0.2;

float contact_foam_at(WaterSample water) {
    float gap = 1e9;
    int i = 0;
    do {
        vec3 disc = waterplanes[i];
        vec2 offset = water.rest - disc.xy;
        float trail = TRAIL_STRETCH * max(dot(offset, foam_downwind) - TRAIL_START_M, 0.0);
        gap = min(gap, length(offset) - trail - disc.z);
    } while (++i < waterplane_count);
    float stirred = min(CALM_STIRRING + wave_height, 1.0);
    stirred *= 1.0 - CREST_STIRRING * water.slopes.divergence;
    return stirred - THINNING_PER_M * max(gap, 0.0) - CONTACT_THRESHOLD - exp2(water.log2_pixel);
}

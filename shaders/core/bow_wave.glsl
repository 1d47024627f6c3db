// The wave that climbs a bow, as ocean/bodies/bow_wave.py has and explains it.

#include "lib/math.glsl"

#pragma from ocean.bodies.bow_wave import CLIMB, CREST_RUN, CREST_SPREAD, HALVING_RUN, LAST_RUN
#pragma from ocean.bodies.bow_wave import BACK_WIDTHS, CURL, CURLING_RUN, FACE_WIDTHS

struct Bow {
    vec2 stem;
    vec2 ahead;
    float height;
    float entrance;  // The tangent of half its angle.
    float half_beam;
    float setback;
};

Bow bow_of(vec4 place, vec4 form) {
    return Bow(place.xy, place.zw, max(form.x, 1e-4), form.y, form.z, form.w);
}

// From metres abaft the stem and to starboard, to x and z.
mat2 bow_axes(Bow bow) {
    return mat2(-bow.ahead, -bow.ahead.y, bow.ahead.x);
}

float entrance_breadth(Bow bow, float abaft) {
    float filled = saturate(abaft * bow.entrance / (2.0 * bow.half_beam));
    return bow.half_beam * filled * (2.0 - filled);
}

// The height of its crest, as a share of the most.
float crest_share(float run) {
    float past = max(run - CREST_RUN, 0.0);
    float share = smooth_between(CLIMB, run) * (1.0 - smooth_between(LAST_RUN, run));
    return share / (1.0 + square(past / HALVING_RUN));
}

// Its height, and how far it is thrown to starboard.
vec2 bow_wave(Bow bow, vec2 on_hull) {
    float gap = max(abs(on_hull.y) - entrance_breadth(bow, on_hull.x), 0.0) / bow.height;
    float run = (on_hull.x - bow.setback) / bow.height;
    float past = max(run - CREST_RUN, 0.0);
    float outside = gap - CREST_SPREAD * past;
    float width = dot(outside > 0.0 ? FACE_WIDTHS : BACK_WIDTHS, vec2(1.0, past));
    float share = crest_share(run) * exp(-square(outside / width));
    float thrown = CURL * square(share) * smooth_between(CURLING_RUN, run);
    return bow.height * share * vec2(1.0, thrown * clamp(on_hull.y / bow.height, -1.0, 1.0));
}

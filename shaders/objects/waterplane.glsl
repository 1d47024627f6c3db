// A hull where it meets the water, as `hull_rows` in ocean/render/objects/instancing.py has it.

#include "core/bow_wave.glsl"

struct Waterplane {
    Bow bow;
    mat2x4 breadths;  // Half the waterline's, at eight stations from the stern.
    float span;       // Its length.
    float speed;      // m/s ahead.
    float stirring;   // m/s up or down.
};

Waterplane waterplane_of(mat4 hull, vec3 state) {
    Bow bow = bow_of(hull[0], hull[1]);
    return Waterplane(bow, mat2x4(hull[2], hull[3]), state.x, state.y, state.z);
}

float half_breadth(Waterplane hull, float abaft) {
    float station = clamp(7.5 - 8.0 * abaft / hull.span, 0.0, 7.0);
    vec4 aft = max(1.0 - abs(station - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
    vec4 fore = max(1.0 - abs(station - vec4(4.0, 5.0, 6.0, 7.0)), 0.0);
    float breadth = dot(aft, hull.breadths[0]) + dot(fore, hull.breadths[1]);
    return breadth * saturate(16.0 * abaft / hull.span);
}

// How far the foam reaches from a hull that the waves beat on, in metres.
float collar_width(Waterplane hull) {
    return 0.7 + 2.4 * min(hull.stirring, 2.0) * sqrt(hull.bow.half_beam);
}

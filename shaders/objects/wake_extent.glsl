// A hull, and how far its waves reach.

#include "lib/math.glsl"

#pragma from ocean.bodies.wake import REACH_LENGTHS, REACH_WAVELENGTHS, SLOWEST_WAKE, WEDGE_SLOPE
#pragma from ocean.constants import GRAVITY

struct Hull {
    float span;  // Its length.
    float beam;
    float draft;
    float section;
};

// The wavenumber of the waves that keep up with it.
float keeping_up(float speed) {
    return GRAVITY / square(max(speed, SLOWEST_WAKE));
}

float wake_reach(Hull hull, float speed) {
    return REACH_WAVELENGTHS * TAU / keeping_up(speed) + REACH_LENGTHS * hull.span;
}

float wedge_half_width(Hull hull, float astern) {
    return WEDGE_SLOPE * max(astern + hull.span / 2.0, 0.0) + hull.beam;
}

float turbulent_half_width(Hull hull, float astern) {
    const float GROWTH = 0.22;  // The power by which the wake of a self-propelled body widens.
    float beams = max(astern - hull.span / 2.0, 0.0) / hull.beam;
    return 0.55 * hull.beam * pow(1.0 + beams, GROWTH);
}

// A quake's uplift: a Gaussian, drawn out along a fault.

// The ends of the fault; then the Gaussian's deviation, and the uplift.
#define Fault mat2x4

// The uplift at a place, and its slopes.
vec3 fault_rise(Fault fault, vec2 place) {
    vec2 along = fault[0].zw - fault[0].xy;
    vec2 offset = place - fault[0].xy;
    offset -= along * clamp(dot(offset, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
    offset /= fault[1].x;
    return fault[1].y * exp(-dot(offset, offset) / 2.0) * vec3(1.0, -offset / fault[1].x);
}

// The patch of sea that a sample covers, how to read a texture over it, and the slopes in it.

#include "lib/math.glsl"

#pragma switch(FILTER_TAPS)

uniform mediump float filter_pixels;  // A footprint's width on screen.
uniform mediump float log2_filter_pixels;

// At a grazing angle a footprint is far longer than it is wide.
struct Footprint {
    vec2 centre;  // A rest position.
    vec2 axis;    // The unit vector along it.
    float along;
    float across;
    float log2_along;
    float log2_across;
};

struct Slopes {
    vec2 mean;         // By rest position, until `wave_slopes` is done with it.
    float divergence;  // Negative where crests compress the surface.
    float pinch;       // Minus the part of that which is from waves long enough to foam.
    vec3 covariance;
    vec2 regular;      // The part of the mean that trains and formulas give.
    vec3 resolved;     // The covariance, from pixel to pixel, of the part that cascades give.
    vec3 meshed;       // The part of that which the triangles have too.
    vec2 chop;         // What light adds to the mean: see surface/slopes.glsl.
    vec3 chop_covariance;
};

// A wave face this many pixels long, or longer, stands a pixel tall.
const float LOG2_STANDING_PIXELS = 2.0;
// Rings are at least this far apart, so that the samples miss none.
const float LOG2_RING_FOOTPRINTS = FILTER_TAPS > 1 ? 0.7 : 1.4;
const float LOG2_WIDEST_RING = -2.0;  // In octaves of the range.

// At a grazing angle waves hide each other, so a pixel shows one face and not the mean of all that
// its footprint holds. This picks the face, on rings around the camera that stay put as it turns.
// Between two rings it gives way to the mean, so that nothing jumps from one to the next.
Footprint standing_face(Footprint footprint) {
    float log2_range = log2(dot(footprint.centre, footprint.centre) + 1e-6) / 2.0;
    float log2_spacing = ceil(footprint.log2_along - log2_range + LOG2_RING_FOOTPRINTS);
    float spacing = exp2(min(log2_spacing, LOG2_WIDEST_RING));
    float to_ring = round(log2_range / spacing) - log2_range / spacing;
    float excess = max(footprint.log2_along - footprint.log2_across - LOG2_STANDING_PIXELS, 0.0);
    footprint.centre *= exp2(min(excess, 1.0) * spacing * to_ring);
    footprint.log2_along += log2(mix(exp2(-excess), 1.0, square(square(2.0 * to_ring))));
    footprint.along = exp2(footprint.log2_along);
    return footprint;
}

// A filtered read is about two texels wide, so reads this many texels apart leave no gap.
const float TAP_STRIDE = 1.5;

// A few reads are averaged along a footprint. Hardware anisotropic filtering would do the same,
// but is a thousand times slower on a software driver. This gives the width of each in metres.
float log2_tap_width(Footprint footprint) {
    return max(footprint.log2_across, footprint.log2_along - log2(TAP_STRIDE * FILTER_TAPS));
}

// A read's place along the footprint, from -0.5 to 0.5. Added to their mip level, it shares the
// two nearest levels among the reads, at half the cost of each blending both.
float tap_offset(int tap) {
    return (float(tap) + 0.5) / float(FILTER_TAPS) - 0.5;
}

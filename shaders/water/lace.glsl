// The one pattern that all foam has, and how thick it lies. See ocean/render/water/lace.py.

#include "lib/math.glsl"

#pragma from ocean.environment.whitecaps import EDGE_SOFTNESS
#pragma from ocean.render.water.lace import LACE_TEXELS

// Two patterns, a net of bubbles and wind streaks, each standard normal; and then their squares.
uniform sampler2D foam_detail;

const float STIRRED_LACE = 0.48;  // How much the net adds to the excess of all but a whitecap.
const float THIN_FOAM_CLARITY = 0.66;  // The share of the water that shows through the thinnest.

// Foam begins at an excess of 0. A churn of a half is half foam, and any less is mostly bubbles.
float churned_excess(float churn) {
    return 2.4 * min(churn, 1.2) - 1.2 - 0.02 / (churn + 1e-3);
}

// `depth` is its surplus over the threshold.
float foam_opacity(float depth) {
    return 1.0 - THIN_FOAM_CLARITY / (1.0 + depth * (1.0 + 0.9 * depth));
}

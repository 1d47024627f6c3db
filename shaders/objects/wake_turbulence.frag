// Adds one stretch of a turbulent wake to the wake map: white boils at the stern, and then pale
// water for minutes, with foam drawn out along the seams between its eddies.

#include "objects/eddies.glsl"
#include "objects/wake_stretch.glsl"

#pragma from ocean.bodies.wake import TURBULENT_WAKE_LIFE_S

out vec4 marks;

const float WHITE_SPEED = 7.0;    // m/s. From here up the stern's water is all white.
const float WHITE_LIFE_S = 1.6;   // Times the root of the beam in metres.
const float PALE_CHURN = 0.3;
const float TILE_LANES = 14.0;
const float RAGGEDNESS = 0.2;
const float SEAM_CHURN = 0.55;
const float BOIL_SLOPE = 0.3;

void main() {
    Abeam at = abeam_of_path();
    float across = at.aside / turbulent_half_width(at.hull, at.astern);
    vec2 tiles = vec2(eddy_tiles(at.hull.beam, at.age), across / TILE_LANES);
    vec4 eddies = eddies_at(tiles);
    vec4 boils = eddies_at(vec2(5.0, 3.0) * tiles + 0.012 * eddies.xw);
    across = abs(across) * max(1.0 + RAGGEDNESS * (eddies.x + 0.6 * boils.w), 0.8);

    float since_stern = max(at.age - at.hull.span / 2.0 / max(at.speed, SLOWEST_WAKE), 0.0);
    float white = exp(-since_stern / (WHITE_LIFE_S * sqrt(at.hull.beam)));
    float pale = PALE_CHURN * sqrt(saturate(1.0 - at.age / TURBULENT_WAKE_LIFE_S));
    // Foam gathers along its edges, where its two vortices turn down.
    float profile = (0.85 + 0.5 * across * across) * (1.0 - smoothstep(0.6, 1.3, across));
    profile *= smoothstep(0.3, 0.48, at.astern / at.hull.span) * at.kept * foam_amount;
    profile *= sqrt(smoothstep(0.0, WHITE_SPEED, at.speed));
    // Where the boils are too small to see, `boils.x` is 0 throughout, and there is no seam.
    float seen = saturate(1.0 - 40.0 * length(fwidth(tiles)));
    float seam = seen * (0.7 - min(abs(boils.x), 1.4));
    float churn = ((1.0 - PALE_CHURN) * white + pale) * max(1.0 + 0.2 * eddies.w, 0.0);
    churn *= 1.0 + SEAM_CHURN * seam * (1.0 - 0.4 * white);
    vec2 slope = BOIL_SLOPE * white * (boils.y * at.way + boils.z * at.starboard);
    marks = vec4(profile * vec3(slope, churn), 0.0);
}

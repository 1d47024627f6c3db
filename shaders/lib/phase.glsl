// Phase functions: the share of scattered light per steradian, by the scattering angle's cosine.

#include "lib/math.glsl"

float rayleigh_phase(float cosine) {
    return 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
}

float henyey_greenstein(float cosine, float asymmetry) {
    float lobe = 1.0 + asymmetry * (asymmetry - 2.0 * cosine);
    return (1.0 - square(asymmetry)) / (4.0 * PI * lobe * sqrt(lobe));
}

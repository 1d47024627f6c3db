// What the air is made of: molecules, haze and ozone. Coefficients are per metre at their densest,
// for 640, 545 and 450 nm, which stand for the sRGB primaries.

#include "core/light.glsl"
#include "lib/math.glsl"
#include "lib/phase.glsl"
#include "sky/fog.glsl"

#pragma from ocean.environment.haze import HAZE_TINT, RAYLEIGH_HEIGHT, RAYLEIGH_SCATTERING
#pragma switch(HAS_PANORAMA)

uniform vec2 sun_bearing;       // A unit (x, z) toward the sun itself, at any hour.
uniform float haze_extinction;  // For green light at sea level.
uniform float haze_height;      // m
uniform float cloud_cover;      // By the kinds that hide the sun.
// How far the air under the clouds has turned from the colours of a clear sky to overcast grey.
uniform float cloud_veil;
uniform vec3 key_strength;      // The irradiance from `sun_direction`, over the air.

const float HAZE_ALBEDO = 0.99;  // Salt and water absorb little.

const vec3 OZONE_ABSORPTION = vec3(3.05e-6, 1.8e-6, 0.06e-6);
const float OZONE_ALTITUDE = 25000.0;
const float OZONE_HALF_THICKNESS = 15000.0;

struct Air {
    vec3 rayleigh;  // Scattering by molecules.
    vec3 mie;       // Scattering by haze.
    vec3 extinction;
};

Air air_at(float altitude) {
    vec3 rayleigh = RAYLEIGH_SCATTERING * exp(-altitude / RAYLEIGH_HEIGHT);
    vec3 haze = HAZE_TINT * haze_extinction * exp(-altitude / haze_height);
    float ozone = max(1.0 - abs(altitude - OZONE_ALTITUDE) / OZONE_HALF_THICKNESS, 0.0);
    return Air(rayleigh, haze * HAZE_ALBEDO, rayleigh + haze + ozone * OZONE_ABSORPTION);
}

// The mean along a straight path between two heights.
vec3 air_extinction(float from, float to) {
    vec2 heights = vec2(RAYLEIGH_HEIGHT, haze_height);
    vec2 between = max(abs(to - from) / heights, 1e-2);
    vec2 density = exp(-max(min(from, to), 0.0) / heights) * (1.0 - exp(-between)) / between;
    vec3 haze = HAZE_TINT * haze_extinction * density.y;
    return RAYLEIGH_SCATTERING * density.x + haze + fog_between(from, to);
}

// Large droplets make the tight glow around the sun, and small ones the wide one. Being round, they
// also brighten the horizon opposite it: their lidar ratio is about 25 sr (Ackermann 1998).
float mie_phase(float cosine) {
    float forward = mix(henyey_greenstein(cosine, 0.55), henyey_greenstein(cosine, 0.9), 0.22);
    return mix(forward, henyey_greenstein(cosine, -0.5), 0.06);
}

// 1 - exp(-x), which float32 would round to nothing over a short path.
vec3 extinguished(vec3 optical_depth) {
    vec3 series = optical_depth * (1.0 - optical_depth / 2.0);
    return mix(1.0 - exp(-optical_depth), series, lessThan(optical_depth, vec3(0.01)));
}

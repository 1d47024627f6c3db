// The light that fog sends toward the eye, by Eddington's approximation for a level layer.

#include "sky/air.glsl"

const float FOG_ASYMMETRY = 0.8;
const float FOG_DIFFUSION = 0.75 * (1.0 - FOG_ASYMMETRY);  // What each optical depth turns back.
const float UPWARD_GLOW = 0.35;
const float HALO_ASYMMETRY = 0.7;
const float EVEN_SHARE = 0.45;  // Along the layer, even thin fog scatters the beam many times.

// Per unit of its opacity, from the sun's beam and the sky's irradiance on its top.
vec3 fog_light(float altitude, vec3 ray, vec3 sun, vec3 beam, vec3 skylight) {
    float whole = fog_above(0.0), rise = max(sun.y, 0.01);
    // Light was last scattered about one optical depth along the ray.
    float depth = clamp(fog_above(altitude) - ray.y, 0.0, whole);
    depth = mix(whole / 2.0, depth, 1.0 - exp(-whole));
    float unscattered = exp(-depth / rise);
    vec3 diffuse = skylight + beam * max(sun.y, 0.0) * (1.0 - unscattered * exp(-whole / 2.0));
    float trapped = (0.55 + FOG_DIFFUSION * (whole - depth)) / (1.0 + FOG_DIFFUSION * whole);
    float phase = mix(henyey_greenstein(dot(ray, sun), HALO_ASYMMETRY), 0.25 / PI, EVEN_SHARE);
    vec3 halo = beam * unscattered * phase;
    return diffuse / PI * trapped * (1.0 + UPWARD_GLOW * ray.y) + halo / (1.0 + whole);
}

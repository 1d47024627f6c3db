// Adds the noise of counting photons, and of reading the count, to a finished picture.

#include "lib/math.glsl"
#include "lib/random.glsl"

uniform sampler2D clean;
uniform float deviation;  // At mid grey, as a share of white.
uniform uint noise_seed;

out vec4 colour;

const float GAMMA = 2.2;
const float TOE = 0.05;         // Near black, sRGB's curve is a line.
const float READ_NOISE = 0.02;  // It equals the photons' at this share of white.
const float SHARED = 0.7;       // Of the variance. Demosaicing gives it to all three channels.

// The deviation of a code, but for a constant factor.
vec3 deviation_at(vec3 code) {
    vec3 lifted = code + TOE;
    return sqrt(pow(lifted, vec3(GAMMA)) + READ_NOISE) / max(pow(lifted, vec3(GAMMA - 1.0)), 0.1);
}

// Four standard normal numbers, by Box and Muller's method.
vec4 normals(uvec2 pixel) {
    vec3 first = random3(uvec3(pixel, noise_seed));
    vec3 second = random3(uvec3(pixel, ~noise_seed));
    vec2 radii = sqrt(max(-2.0 * log(vec2(first.x, second.x)), 0.0));
    return vec4(radii.x * phasor(first.y), radii.y * phasor(second.y));
}

void main() {
    vec3 code = texelFetch(clean, ivec2(gl_FragCoord.xy), 0).rgb;
    vec4 chance = normals(uvec2(gl_FragCoord.xy));
    vec3 noise = sqrt(SHARED) * chance.w + sqrt(1.0 - SHARED) * chance.rgb;
    colour = vec4(code + deviation * noise * deviation_at(code) / deviation_at(vec3(0.5)), 1.0);
}

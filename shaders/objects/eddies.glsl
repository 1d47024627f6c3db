// Eddies stay with the water that a hull passed at one moment, and grow as it spreads.

#include "core/noise.glsl"

uniform float eddy_time;  // The time, less a whole number of every hull's repeats.

// Along the track, in tiles of the noise, for water that the hull passed `age` seconds ago.
float eddy_tiles(float beam, float age) {
    float repeat_s = exp2(round(log2(clamp(12.0 * sqrt(beam), 1.0, 256.0))));
    return (eddy_time - age) / repeat_s;
}

vec4 eddies_at(vec2 tiles) {
    return noise_at(tiles, length(fwidth(tiles)) / 2.5);
}

// Kelvin's wake by stationary phase, as ocean/bodies/wake.py has it.

#include "lib/math.glsl"

#pragma from ocean.bodies.wake import ENTRANCE_LENGTHS, SOURCE_LENGTHS, STEEPEST_WAKE, STERN_SHARE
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

// The slopes astern and outward, and the height, of the waves from one source. Each is left out
// where its `spacings`, of texels astern and outward and of the grid's cells, cannot show it.
vec3 source_waves(Hull hull, float astern, float aside, float k, vec3 spacings) {
    float run = max(astern, 1e-3);
    float inside = clamp(aside, 1e-3 * run, run / sqrt(8.0));
    float root = sqrt(max(run * run - 8.0 * inside * inside, 0.0));
    float narrowing = pow(1.0 + k * run, 1.0 / 3.0);
    float cusp = run / narrowing;
    float fade = exp(-square(4.0 * max(aside - inside, 0.0) * narrowing / cusp));
    fade *= smoothstep(0.0, ENTRANCE_LENGTHS * hull.span, astern);

    // The transverse wave is in x, and the divergent one in y.
    vec2 tangent = vec2(2.0 * inside / (run + root), (run + root) / (4.0 * inside));
    vec2 secant = sqrt(1.0 + tangent * tangent);
    vec2 along = k * secant;
    vec2 across = along * tangent;
    vec2 number = along * secant;
    vec2 entrance = along * ENTRANCE_LENGTHS * hull.span;
    vec2 made = hull.section * along / PI / (1.0 + number * hull.draft);
    made *= exp(-across * across * square(hull.beam) / 32.0) / (1.0 + entrance * entrance);
    vec2 amplitude = made * sqrt(TAU * secant / (1.0 + k * length(vec2(root, cusp))));
    vec2 steepness = amplitude * number / STEEPEST_WAKE;
    amplitude *= fade * inversesqrt(1.0 + steepness * steepness);

    vec2 phase = along * run - across * aside + vec2(PI, -PI) / 4.0 * root / run;
    vec2 per_texel = max(along * spacings.x, across * spacings.y);
    vec2 sloping = amplitude * sin(phase) * (1.0 - smoothstep(1.0, 2.5, per_texel));
    vec2 rising = amplitude * cos(phase) * (1.0 - smoothstep(1.0, 2.5, per_texel * spacings.z));
    return vec3(-dot(sloping, along), dot(sloping, across), rising.x + rising.y);
}

// The same for the whole hull, measured from amidships.
vec3 kelvin_waves(Hull hull, float astern, float aside, float speed, vec3 spacings) {
    float k = keeping_up(speed);
    vec3 bow = source_waves(hull, astern + SOURCE_LENGTHS * hull.span, aside, k, spacings);
    vec3 stern = source_waves(hull, astern - SOURCE_LENGTHS * hull.span, aside, k, spacings);
    float fade = 1.0 - smoothstep(0.25, 1.0, astern / wake_reach(hull, speed));
    fade *= 1.0 - smoothstep(0.8, 1.0, aside / wedge_half_width(hull, astern));
    return (bow - STERN_SHARE * stern) * fade * smoothstep(1.0, 2.0, speed / SLOWEST_WAKE);
}

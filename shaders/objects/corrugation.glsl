// The ribs of corrugated steel, which are too many to model.

#include "lib/math.glsl"

const float RIB_PITCH = 0.34;  // In the model's units.
const float RIB_SLOPE = 0.55;
const float GROOVE_SHADE = 0.22;

// What to add to the normal, and in w a factor on the albedo. Ribs run up the sides and across the
// top. `axes` are the body's.
vec4 corrugation(vec3 on_model, vec3 normal, mat3 axes) {
    bool is_end = abs(dot(normal, axes[2])) > 0.7;
    vec2 turns = on_model.xz / RIB_PITCH, widths = fwidth(turns);
    vec2 wave = phasor(is_end ? turns.x : turns.y);
    wave = clamp(2.0 * wave, -1.0, 1.0) * saturate(1.6 - 2.6 * (is_end ? widths.x : widths.y));
    vec3 across = is_end ? axes[0] : axes[2];
    return vec4(RIB_SLOPE * wave.y * (1.0 - abs(wave.x)) * across, 1.0 + GROOVE_SHADE * wave.x);
}

// A streak of rain, which ends where it meets the sea.

#include "core/gbuffer.glsl"

noperspective in vec2 in_streak;
in float depth;
flat in vec4 light;

out vec4 radiance;

void main() {
    float behind = gbuffer_at(gl_FragCoord.xy).z;
    float in_front = float(behind == 0.0 || depth < behind);
    radiance = light * in_front * (1.0 - abs(in_streak.x)) * (1.0 - in_streak.y * in_streak.y);
}

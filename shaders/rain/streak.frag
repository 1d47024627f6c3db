// A streak of rain, which ends where it meets the sea.

uniform sampler2D surface_hits;

noperspective in vec2 in_streak;
in float depth;
flat in vec4 light;

out vec4 radiance;

void main() {
    float behind = texelFetch(surface_hits, ivec2(gl_FragCoord.xy), 0).z;
    float in_front = float(behind == 0.0 || depth < behind);
    radiance = light * in_front * (1.0 - abs(in_streak.x)) * (1.0 - in_streak.y * in_streak.y);
}

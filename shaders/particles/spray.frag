// A puff of spray, which thins where it meets the sea.

#include "core/gbuffer.glsl"
#include "core/noise.glsl"
#include "lib/math.glsl"

in vec2 in_puff;
flat in vec2 mottle;
flat in vec2 depth_and_radius;
flat in vec4 light;

out vec4 radiance;

const float DETAIL_CONTRAST = 0.75;

void main() {
    float behind = gbuffer_at(gl_FragCoord.xy).z;
    float clearance = (behind - depth_and_radius.x) / (2.0 * depth_and_radius.y);
    clearance = behind == 0.0 ? 1.0 : clearance;
    vec2 place = mottle + in_puff * vec2(0.13, 0.2);
    float detail = texture(noise_tile, vec3(place, NOISE_LAYER_FRACTAL)).x;
    float body = square(saturate(1.0 - dot(in_puff, in_puff)));
    radiance = light * saturate(clearance) * body * max(1.0 + DETAIL_CONTRAST * detail, 0.0);
}

// Lays a wire over the finished radiance, by the share of the pixel that it covers.

#include "core/gbuffer.glsl"

in vec3 light;
in vec3 across_width_depth;

out vec4 radiance;

// The share of a tent two pixels wide that lies before an offset.
float tent_before(float offset) {
    offset = clamp(offset, -1.0, 1.0);
    return 0.5 + offset * (1.0 - 0.5 * abs(offset));
}

void main() {
    float depth = across_width_depth.z;
    float across = across_width_depth.x / depth, half_width = 0.5 * across_width_depth.y / depth;
    float cover = tent_before(across + half_width) - tent_before(across - half_width);
    float behind = gbuffer_at(gl_FragCoord.xy).z;
    radiance = behind > 0.0 && behind < depth ? vec4(0.0) : cover * vec4(light, 1.0);
}

// Shades a disc, glow, ring, segment or box by its signed distance.

#include "post/overlay_shapes.glsl"

in vec2 local;
flat in vec4 extent;
flat in vec4 colour;
flat in float softness;

out vec4 result;

// A glow has its full strength out to this share of its radius, which is a mote's core.
const float GLOW_CORE = 0.4;

void main() {
    float radius = extent.z;
    float half_stroke = extent.w;
    vec2 beyond = abs(local) - extent.xy;
    float away = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    // The difference of two edges makes a line that is thinner than a pixel fainter, not wider.
    float inner = half_stroke > 0.0 ? half_stroke : 2.0 * (radius + min(extent.x, extent.y));
    float solid = coverage(away - half_stroke) - coverage(away + inner);
    float glow = 1.0 - smoothstep(GLOW_CORE - 1.0, 0.0, away / max(radius, 1e-6));
    result = colour * mix(solid, glow, softness);
}

// The optical flow of the sky, which is infinitely far away.

#include "post/optical_flow.glsl"

out vec4 flow;

void main() {
    flow = flow_toward(ray_through(gl_FragCoord.xy));
}

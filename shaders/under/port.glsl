// Which pixels are under water. The camera looks through a small flat port, which is also its near
// plane, so the waterline on the port is exactly where the drawn surface is cut.

#include "lib/view.glsl"

#pragma switch(AMONG_WAVES)  // Whether the camera is low enough that it might be under water.

uniform sampler2D waterline;  // The surface's height over the camera, across a square around it.
uniform float port_depth;     // m

const float PORT_M = 0.1;  // From the camera to the port's corners, and half the square's side.

// How far a point of the port is under the surface, in metres.
float port_submersion(vec3 offset) {
    return textureLod(waterline, 0.5 + offset.xz / (2.0 * PORT_M), 0.0).x - offset.y;
}

// The same in pixels, for this fragment.
float pixels_under(vec2 frag_coord) {
#if AMONG_WAVES
    return port_submersion(port_depth * ray_through(frag_coord)) * focal_length / port_depth;
#else
    return -1e6;
#endif
}

bool is_camera_under() {
#if AMONG_WAVES
    return port_submersion(vec3(0.0)) > 0.0;
#else
    return false;
#endif
}

// One triangle that covers the target.

uniform float fullscreen_depth;

vec4 fullscreen_corner() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    return vec4(corner * 4.0 - 1.0, 2.0 * fullscreen_depth - 1.0, 1.0);
}

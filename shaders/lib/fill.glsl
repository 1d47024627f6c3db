// One triangle that covers the target.

uniform float fill_depth;

vec4 fill_corner() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    return vec4(corner * 4.0 - 1.0, 2.0 * fill_depth - 1.0, 1.0);
}

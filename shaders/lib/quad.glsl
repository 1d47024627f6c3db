// The corner, from (0, 0) to (1, 1), for each of the six vertices of a quad's two triangles.
vec2 quad_corner(int vertex) {
    const int RIGHT = 0x32;   // Bit n is set where vertex n is at x = 1...
    const int BOTTOM = 0x2C;  // ...and at y = 1.
    return vec2((ivec2(RIGHT, BOTTOM) >> vertex) & 1);
}

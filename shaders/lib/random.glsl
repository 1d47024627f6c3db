// Three numbers between 0 and 1, never either, from three integers: the pcg3d hash of Jarzynski
// and Olano 2020. Integer arithmetic makes them the same on every driver.
vec3 random3(uvec3 key) {
    uvec3 state = key * 1664525u + 1013904223u;
    for (int pass = 0; pass < 2; pass++) {
        state.x += state.y * state.z;
        state.y += state.z * state.x;
        state.z += state.x * state.y;
        state ^= state >> 16u;
    }
    return (vec3(ivec3(state >> 9u)) + 0.5) / exp2(23.0);
}

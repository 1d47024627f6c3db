// What a `.kernel` file is written against. It defines `value_at`, which gives one texel of the
// target, and `Device.run_kernel` adds the `main` that calls it for each.

uniform ivec2 target_size;

int target_layer = 0;  // The layer that is being filled, where the target is an array.

vec4 value_at(ivec2 cell);

// The texture coordinates of a texel's centre.
vec2 texel_centre(ivec2 cell) {
    return (vec2(cell) + 0.5) / vec2(target_size);
}

// From 0 at the first texel to 1 at the last, as look-up tables are laid out.
vec2 table_place(ivec2 cell) {
    return vec2(cell) / vec2(target_size - 1);
}

// A loop's count, hidden from the compiler. Unrolling a long body can take longer than running it.
int rolled(int count) {
    return count + min(target_size.x, 0);
}

// What a sample sees of the surface, as the `surface` target stores it. All zero is sky.

struct Hit {
    vec2 rest;      // Where that water would lie on a still sea.
    float depth;    // Metres along the view axis.
    float stretch;  // The most that `rest` changes over a pixel, in metres.
};

vec4 pack_hit(Hit hit) {
    return vec4(hit.rest, hit.depth, hit.stretch);
}

Hit unpack_hit(vec4 texel) {
    return Hit(texel.xy, texel.z, texel.w);
}

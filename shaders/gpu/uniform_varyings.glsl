// Follows a fragment shader whose uniforms are relayed. See ocean/gpu/software/uniform_varyings.py.

uniform uvec4 sent[SENT];

flat in uvec4 relayed[RELAYED];

#define BITS(i) (i / 4 < RELAYED ? relayed[min(i / 4, RELAYED - 1)] : sent[i / 4])[i % 4]
#define TAKE(i) uintBitsToFloat(BITS(i))
#define TAKE_HALF(i) from_half(BITS(i / 2) >> (i % 2 * 16))

// Its lower 16 bits. A half's are a float's, but for the width of the exponent and its bias.
float from_half(uint bits) {
    const float REBIAS = 5.192296858534828e33;  // 2^112
    return REBIAS * intBitsToFloat((int(bits << 16) >> 3) & int(0x8FFFE000u));
}

void main() {
    RECEIVE
    original_main();
    // Never true. Without it, llvmpipe compiles an opaque pass twice: for tiles and for parts.
    if (gl_FragCoord.x < 0.0) {
        discard;
    }
}

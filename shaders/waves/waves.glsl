// What the waves are this frame. ocean/render/waves.py fills it in.

const int MAX_CASCADES = 6;
const int MAX_TRAINS = 128;
const float TILE_SAMPLES = 256.0;

struct Cascade {
    vec4 from_world;        // A mat2 that takes metres to tile coordinates.
    vec2 origin;            // The tile coordinates under the camera.
    float log2_size;        // Of the tile, in metres.
    float log2_faded;       // The spacing of samples at which none of its waves is left.
};

struct Train {
    vec2 cycles_per_metre;
    float phase;            // Under the camera, in turns.
    float wavelength;
    float amplitude;
    float orbit;
    vec2 padding;
};

layout(std140) uniform Waves {
    Cascade cascades[MAX_CASCADES];
    Train trains[MAX_TRAINS];
};

uniform int train_count;

vec2 tile_offset(Cascade cascade, vec2 metres) {
    return mat2(cascade.from_world) * metres;
}

// Sample 0 of the FFT is at the tile's corner, and a texture has it at a texel's centre.
vec2 tile_coordinates(Cascade cascade, vec2 rest) {
    return cascade.origin + tile_offset(cascade, rest) + 0.5 / TILE_SAMPLES;
}

// The mip level whose texels are as wide as a spacing.
float mip_level(Cascade cascade, float log2_spacing) {
    return log2_spacing - cascade.log2_size + log2(TILE_SAMPLES);
}

// Mipmaps take out the waves that a spacing cannot carry. This ends the last of them smoothly.
float cascade_weight(Cascade cascade, float log2_spacing) {
    return clamp(cascade.log2_faded - log2_spacing, 0.0, 1.0);
}

// 1 with four or more samples a wave, and 0 with two, where it would alias.
float train_weight(Train train, float spacing) {
    return 1.0 - smoothstep(0.25, 0.5, spacing / train.wavelength);
}

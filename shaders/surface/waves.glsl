// What the waves are this frame. ocean/render/surface/waves.py fills it in.

#include "core/tile_warp.glsl"

#pragma from ocean.render.surface.waves import MAX_TRAINS
#pragma from ocean.waves.cascades import MAX_CASCADES, TILE_SAMPLES
#pragma switch(HAS_TRAINS)

const float TILE_TEXELS = float(TILE_SAMPLES);

struct Cascade {
    TileTransform transform;
    float log2_size;        // Of the tile, in metres.
    float log2_faded;       // The spacing of samples at which none of its waves is left.
    float height;           // Significant.
    float shortness;        // From 0 to 1: how far its waves count as chop.
};

struct Train {
    vec2 cycles_per_metre;
    float phase;            // Under the camera, in turns.
    float wavelength;
    float amplitude;
    float orbit;
    float height;           // Significant.
};

layout(std140) uniform Trains {
    Train trains[MAX_TRAINS];
};
// Each is a TileTransform, and then a column with the rest of a Cascade. They are not in a block,
// which ocean/gpu/software/uniform_varyings.py could not pass on as varyings.
uniform mat4 cascade_columns[MAX_CASCADES];
uniform int train_count;
uniform mediump float wave_height;  // The significant height of all the waves.

Cascade cascade_at(int index) {
    mat4 columns = cascade_columns[index];
    return Cascade(TileTransform(columns), columns[3].x, columns[3].y, columns[3].z, columns[3].w);
}

// The mip level whose texels are as wide as a spacing.
float mip_level(Cascade cascade, float log2_spacing) {
    return log2_spacing - cascade.log2_size + log2(TILE_TEXELS);
}

// Mipmaps take out the waves that a spacing cannot carry. This ends the last of them smoothly.
float cascade_weight(Cascade cascade, float log2_spacing) {
    return clamp(cascade.log2_faded - log2_spacing, 0.0, 1.0);
}

// 1 with four or more samples a wave, and 0 with two, where it would alias.
float train_weight(Train train, float spacing) {
    return 1.0 - smoothstep(0.25, 0.5, spacing / train.wavelength);
}

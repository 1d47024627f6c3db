// The patterns that clouds are made of. All are standard normal.

#pragma from ocean.render.sky.cloud_noise import BILLOW_RANGE, BILLOW_TEXELS, COVERAGE_TEXELS

uniform sampler2D coverage_map;  // Cumuli, weather, cells and fibres.
uniform sampler3D billow_cube;

// From this mip level on, averaging flattens whole clouds, and the cover would shrink with it.
const float WHOLE_CLOUD_LEVEL = 3.0;
const float LOST_DEVIATION_A_LEVEL = 0.25;

// `log2_blur` is of the width to average over. Both it and `place` are in tiles.
vec4 read_coverage(vec2 place, float log2_blur) {
    float level = log2_blur + log2(float(COVERAGE_TEXELS));
    float restored = 1.0 + LOST_DEVIATION_A_LEVEL * clamp(level - WHOLE_CLOUD_LEVEL, 0.0, 2.0);
    return restored * textureLod(coverage_map, place, level);
}

float read_billows(vec3 place, float log2_blur) {
    float stored = textureLod(billow_cube, place, log2_blur + log2(float(BILLOW_TEXELS))).x;
    return (stored - 0.5) * BILLOW_RANGE;
}

// The net of light that waves focus under themselves.

#include "water/body.glsl"
#include "waves/waves.glsl"

#pragma switch(HAS_CAUSTICS)
#pragma switch(CAUSTIC_CASCADE)

uniform sampler2D caustic_tile;  // Its mean is 1.
uniform float focal_depth;       // m

const float SUN_BLUR = 0.008;  // Of the depth.

// A factor on the sunlight, at a depth under a place, over a footprint in metres.
float caustics_at(vec2 place, float depth, float footprint) {
#if HAS_CAUSTICS
    Cascade cascade = cascades[CAUSTIC_CASCADE];
    vec2 entry = place + sun_under_water.xz / sun_under_water.y * depth;
    float level = mip_level(cascade, log2(footprint + SUN_BLUR * depth + 1e-6)) + 1.0;
    float focused = textureLod(caustic_tile, tile_coordinates(cascade.placement, entry), level).x;
    return mix(1.0, focused, saturate(2.5 * depth / focal_depth));
#else
    return 1.0;
#endif
}

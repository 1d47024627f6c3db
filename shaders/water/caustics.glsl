// Caustics: the net of light that waves focus under themselves.

#include "surface/ripple_patches.glsl"
#include "surface/waves.glsl"
#include "water/water_volume.glsl"

#pragma from ocean.render.water.caustics import BENDING
#pragma switch(CAUSTIC_CASCADE)  // -1 for none.

uniform sampler2D caustic_tile;  // Its mean is 1.
uniform float focal_depth;       // m

const float SUN_BLUR = 0.008;  // Of the depth.
const float FADING_DEPTH_M = 9.0;  // Scattering has halved their contrast by this depth.
const float CAUSTIC_ONSET = 2.5;  // Contrast is full from the focal depth over this.

float wave_caustics(vec2 entry, float depth, float footprint) {
#if CAUSTIC_CASCADE >= 0
    Cascade cascade = cascade_at(CAUSTIC_CASCADE);
    float level = mip_level(cascade, log2(footprint)) + 1.0;
    float focused = textureLod(caustic_tile, tile_coordinates(cascade.transform, entry), level).x;
    float formed = saturate(CAUSTIC_ONSET * depth / focal_depth);
    return mix(1.0, focused, formed / (1.0 + square(depth / FADING_DEPTH_M)));
#else
    return 1.0;
#endif
}

// Each ripple is a weak lens, which brightens the bed by its curvature.
float ripple_caustics(vec2 entry, float depth, float footprint) {
    float curvature = 0.0;
#if HAS_RIPPLES
    for (int i = 0; i < patch_count(); i++) {
        vec2 place = patch_coordinates(patch_places[i], entry);
        float level = max(log2(footprint) - patch_places[i].w, 0.0);
        float span = exp2(level + patch_places[i].w);
        vec2 nudge = vec2(span * patch_places[i].z, 0.0);
        vec2 here = read_patch(i, place, level).yz;
        float east = read_patch(i, place + nudge.xy, level).y;
        float south = read_patch(i, place + nudge.yx, level).z;
        curvature += patch_weight(patch_styles[i], place) * (east + south - here.x - here.y) / span;
    }
#endif
    float widening = BENDING * depth * curvature;
    return 1.0 / (1.0 + widening * inversesqrt(1.0 + 1.5 * square(widening)));
}

// A factor on the sunlight, at a depth under a place, over a footprint in metres.
float caustics_at(vec2 place, float depth, float footprint) {
    vec2 entry = place + sun_under_water.xz / sun_under_water.y * depth;
    footprint += SUN_BLUR * depth + 1e-6;
    return wave_caustics(entry, depth, footprint) * ripple_caustics(entry, depth, footprint);
}

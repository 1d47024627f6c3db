// An object's material at a pixel.

#include "core/gbuffer.glsl"
#include "core/solid.glsl"

const float CLOTH_TRANSLUCENCY = 0.55;

Solid object_at(ObjectTexel seen) {
    Solid solid = matt_solid(seen.normal, seen.albedo);
    solid.gloss = seen.is_unlit ? 0.0 : 1.0;
    solid.roughness = seen.roughness;
    solid.metallic = seen.is_unlit ? 1.0 : seen.metallic;  // With no gloss, metal takes no light.
    solid.sun_visibility = seen.sun_visibility;
    solid.ambient_occlusion = seen.ambient_occlusion;
    solid.translucency = seen.is_cloth ? CLOTH_TRANSLUCENCY : 0.0;
    solid.glow = seen.is_unlit ? 1.0 : seen.glow;
    return solid;
}

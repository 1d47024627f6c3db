// An object's material at a pixel.

#include "core/gbuffer.glsl"
#include "core/solid.glsl"

const float CLOTH_TRANSLUCENCY = 0.55;

Solid object_at(ObjectTexel seen) {
    Solid solid = matt_solid(seen.normal, seen.albedo);
    solid.gloss = 1.0;
    solid.roughness = seen.roughness;
    solid.metallic = seen.metallic;
    solid.sun_visibility = seen.sun_visibility;
    solid.translucency = seen.is_cloth ? CLOTH_TRANSLUCENCY : 0.0;
    solid.glow = seen.glow;
    return solid;
}

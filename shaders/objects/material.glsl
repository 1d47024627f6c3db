// An object's material at a pixel.

#include "core/gbuffer.glsl"
#include "core/solid.glsl"

const float CLOTH_TRANSLUCENCY = 0.55;

Solid object_at(ObjectTexel seen) {
    bool is_cloth = seen.gloss > (1.0 + CLOTH_GLOSS) / 2.0;
    float gloss = is_cloth ? 0.0 : seen.gloss;
    return Solid(seen.normal, seen.albedo, gloss, 1.0, 1.0, is_cloth ? CLOTH_TRANSLUCENCY : 0.0);
}

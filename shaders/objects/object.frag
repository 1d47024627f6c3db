// Shades the objects, or gives their normals.

#include "surface/hit.glsl"
#include "surface/solid.glsl"

uniform sampler2D surface_hits;

void main() {
    ObjectHit hit = object_hit(texelFetch(surface_hits, ivec2(gl_FragCoord.xy), 0));
    bool is_cloth = hit.gloss > 1.1;
    Solid solid = Solid(hit.normal, hit.albedo, is_cloth ? 0.0 : hit.gloss, 1.0, 1.0, 0.0);
    solid.translucency = is_cloth ? 0.55 : 0.0;
    output_solid(solid, position_at(hit.depth));
}

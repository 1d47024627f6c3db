// Shades the objects, or gives their normals.

#include "surface/hit.glsl"
#include "surface/solid.glsl"

uniform sampler2D surface_hits;

void main() {
    ObjectHit hit = object_hit(texelFetch(surface_hits, ivec2(gl_FragCoord.xy), 0));
    output_solid(Solid(hit.normal, hit.albedo, hit.gloss, 1.0, 1.0), position_at(hit.depth));
}

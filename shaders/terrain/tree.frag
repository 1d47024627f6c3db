// Cuts a crown or a bough out of its quad, and writes it to the G-buffer.

#include "core/gbuffer.glsl"
#include "terrain/site.glsl"

in vec2 in_quad;
in vec3 in_crown;
flat in vec3 right;
flat in vec3 up;
flat in vec4 foliage;
flat in int tile_index;

out vec4 gbuffer_texel;

const float PATTERN_TILES = 0.3;  // Across a crown's radius.
const float RAGGEDNESS = 0.47;

void main() {
    vec2 place = foliage.xy + in_quad * PATTERN_TILES * sqrt(foliage.z);
    vec4 leaves = texture(land_patterns, vec3(place, LAND_PATTERN_CANOPY));
    float inside = 1.0 - dot(in_quad, in_quad);
    mat3 axes = mat3(right, up, cross(right, up));
    vec3 normal = axes * vec3(0.6 * in_quad - 0.9 * leaves.yz, sqrt(max(inside, 0.2)));
    normal += 0.35 * in_crown + 0.3 * UP;
    // Light comes from above, and does not reach far in.
    float openness = 0.55 + 0.22 * in_crown.y + 0.08 * in_quad.y + 0.25 * leaves.w;
    bool is_wood = foliage.w < 0.0;
    if (is_wood) {
        normal = axes * vec3(in_quad.x, 0.0, 0.7);
        openness = 0.35 + 0.05 * leaves.w;
    }
    float depth = 1.0 / gl_FragCoord.w;
    PropTexel seen = PropTexel(tile_index, normalize(normal), depth, foliage.w, saturate(openness));
    gbuffer_texel = pack_gbuffer(seen);
    if (!is_wood && inside + RAGGEDNESS * min(leaves.x, 0.85) < 0.42) {
        discard;
    }
}

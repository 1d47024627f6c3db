// A block of trees. Each part of a tree is a quad that faces the camera: first all their crowns,
// then their trunks, and then boughs, which grow out of a crown as the camera comes near.

#include "core/gbuffer.glsl"
#include "core/view.glsl"
#include "lib/random.glsl"
#include "terrain/site.glsl"

#pragma from ocean.render.terrain.woods import BLOCK_TREES, BOUGHS, TALLEST_TREE_M, TREE_SPACING_M

uniform float tree_reach;   // m
uniform float bough_reach;  // m

in vec4 block;  // Its corner, and its column and row.
in float block_tile;

out vec2 in_quad;   // From -1 to 1.
out vec3 in_crown;  // In its radii.
flat out vec3 right;
flat out vec3 up;
flat out vec4 foliage;  // Where its pattern lies, how wide that is, and its tint.
flat out int tile_index;

const int TRUNK = 1;
const float SITE_WIDTH_M = 3.0;
// In the tree's height: across, and upright. A low tree spreads, so the canopy closes all the same.
const vec2 CROWN_RADII = vec2(0.42, 0.47);
const float LEAST_CROWN_SPACINGS = 0.72;
const float CROWN_MIDDLE = 0.5;
const float BOUGH_RADIUS = 0.44; // In the crown's.
const float TRUNK_RADIUS = 0.017;

struct Tree {
    vec3 foot;
    float height;
    float tint;
    float nearness;  // From 0 with no boughs to 1.
};

// One that does not grow has no height.
Tree tree_at(uvec2 number, vec2 in_block) {
    vec3 place = random3(uvec3(number, 0));
    vec3 variety = random3(uvec3(number, 1));
    vec2 position = block.xy + (in_block + place.xy) * TREE_SPACING_M;
    Site site = site_at(tile_index, position, SITE_WIDTH_M);
    vec3 foot = vec3(position.x, site.local.y, position.y);
    float range = distance(foot, vec3(0.0, camera_height, 0.0));
    float wooded = woodedness_of(site);
    // Trees are stunted on steep ground and at a wood's edge, and a few stand beyond it.
    float height = TALLEST_TREE_M * mix(0.2, 0.66, saturate(2.2 * wooded + 0.1));
    height *= mix(0.68, 1.35, variety.x * square(variety.x)) * step(-0.1 * square(place.z), wooded);
    height *= 1.0 - 0.55 * smoothstep(0.4, 1.1, length(site.slope));
    height *= 1.0 - smoothstep(0.75, 1.0, range / tree_reach);
    float tint = saturate(0.25 + 0.5 * variety.y + 0.16 * site.patches.y + 0.2 * site.grain.w);
    return Tree(foot, height, tint, 1.0 - smoothstep(0.6, 1.0, range / bough_reach));
}

// Boughs are spread evenly over a crown's top and sides.
vec3 bough_middle(int bough, vec3 variety) {
    float rise = 1.0 - 1.6 * (float(bough) + variety.x) / float(BOUGHS);
    vec2 level = phasor(float(bough) * GOLDEN_TURN + 0.2 * variety.y) * sqrt(1.0 - square(rise));
    return mix(0.52, 0.95, square(variety.z)) * vec3(level.x, rise, level.y);
}

void main() {
    int quad = gl_VertexID / 4;
    int part = quad / (BLOCK_TREES * BLOCK_TREES);
    ivec2 in_block = ivec2(quad, quad / BLOCK_TREES) % BLOCK_TREES;
    uvec2 number = uvec2(ivec2(block.zw) * BLOCK_TREES + in_block);
    tile_index = int(block_tile);
    in_quad = 2.0 * vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - 1.0;
    Tree tree = tree_at(number, vec2(in_block));

    vec3 middle = tree.foot + vec3(0.0, CROWN_MIDDLE * tree.height, 0.0);
    vec3 toward_eye = normalize(vec3(0.0, camera_height, 0.0) - middle);
    vec2 level = direction_of(toward_eye.xz);
    right = vec3(level.y, 0.0, -level.x);
    up = part == TRUNK ? vec3(0.0, 1.0, 0.0) : cross(toward_eye, right);

    vec3 variety = random3(uvec3(number, 2 + part));
    float radius = part == 0 ? 1.1 - 0.35 * tree.nearness : BOUGH_RADIUS * tree.nearness;
    in_crown = radius * mat2x3(right, up) * in_quad;
    in_crown += part == 0 ? vec3(0.0) : bough_middle(part - 2, variety);
    vec2 radii = CROWN_RADII * tree.height;
    radii.x = max(radii.x, min(LEAST_CROWN_SPACINGS * TREE_SPACING_M, tree.height));
    vec3 position = middle + in_crown * radii.xyx;
    foliage = vec4(variety.xy, radius, saturate(tree.tint + 0.2 * variety.z - 0.1));
    if (part == TRUNK) {
        float width = TRUNK_RADIUS * tree.nearness * (1.0 - 0.3 * in_quad.y);
        vec3 lean = 0.06 * (variety - 0.5) * in_quad.y;
        position = tree.foot + (mat2x3(width * right, 0.3 * up) * in_quad + lean) * tree.height;
        position.y += 0.15 * tree.height;
        foliage.w = WOOD_TINT;
    }
    gl_Position = project(position);
}

// The G-buffer: what each sample sees, in four floats. All zero is sky. Otherwise z is the depth in
// metres along the view axis, and w is minus the material class for a solid.

#pragma from ocean.render.core.gbuffer import MaterialClass

uniform sampler2D gbuffer;

vec4 gbuffer_at(vec2 frag_coord) {
    return texelFetch(gbuffer, ivec2(frag_coord), 0);
}

int material_class_of(vec4 texel) {
    return texel.w < 0.0 ? int(-texel.w) : int(texel.z > 0.0);
}

struct WaterTexel {
    vec2 rest;      // Where that water would lie on a still sea.
    float depth;
    float stretch;  // The most that `rest` changes over a pixel, in metres.
};

vec4 pack_gbuffer(WaterTexel seen) {
    return vec4(seen.rest, seen.depth, seen.stretch);
}

WaterTexel water_texel(vec4 texel) {
    return WaterTexel(texel.xy, texel.z, texel.w);
}

struct ObjectTexel {
    vec3 normal;
    vec3 albedo;
    float depth;
    float roughness;
    float metallic;
    float sun_visibility;
    float ambient_occlusion;
    float glow;  // From 0 to 1: it sends out light of its albedo's colour.
    bool is_cloth;
    bool is_unlit;  // It shows its albedo, whatever the light.
};

ObjectTexel painted_texel(vec3 normal, vec3 albedo, float depth, float roughness) {
    return ObjectTexel(normal, albedo, depth, roughness, 0.0, 1.0, 1.0, 0.0, false, false);
}

// An object's roughness, metal, sun and glow take these bits of the fraction of w, and then flags.
const ivec4 FACTOR_SHIFTS = ivec4(0, 6, 10, 14);
const ivec4 FACTOR_MASKS = ivec4(63, 15, 15, 31);
const int CLOTH_BIT = 1 << 19;
const int UNLIT_BIT = 1 << 20;
const float FACTOR_RANGE = float(1 << 21);
const float SHORTEST_NORMAL = 0.35;  // Its length holds the ambient occlusion.

// Three numbers from 0 to 1 as one whole number of 24 bits, which a float holds exactly.
float pack_bytes(vec3 values) {
    return dot(round(clamp(values, 0.0, 1.0) * 254.0), vec3(1.0, 256.0, 65536.0));
}

vec3 unpack_bytes(float bytes) {
    return vec3((ivec3(bytes) >> ivec3(0, 8, 16)) & 255) / 254.0;
}

struct LandTexel {
    int tile;
    float footprint;  // The width of ground that a pixel covers, in metres.
    float depth;
    vec3 facet;       // Roughly, the normal of the triangle.
};

// The facet's x and z take six bits each, in the fraction of the tile.
vec4 pack_gbuffer(LandTexel seen) {
    vec2 steps = round(31.0 * seen.facet.xz + 31.0);
    float tile_and_facet = float(seen.tile) + (steps.x + steps.y / 64.0) / 64.0;
    return vec4(tile_and_facet, seen.footprint, seen.depth, -MATERIAL_CLASS_LAND);
}

LandTexel land_texel(vec4 texel) {
    float bits = 64.0 * fract(texel.x);
    vec2 lean = vec2(floor(bits), 64.0 * fract(bits)) / 31.0 - 1.0;
    vec3 facet = vec3(lean, sqrt(max(1.0 - dot(lean, lean), 0.0))).xzy;
    return LandTexel(int(texel.x), texel.y, texel.z, facet);
}

// A tree or a boulder is land too, and keeps its own numbers in the fractions.
const float WOOD_TINT = -1.0;
const vec2 STONE_TINTS = vec2(-0.7, -0.2);

struct PropTexel {
    int tile;
    vec3 normal;
    float depth;
    float tint;      // From 0 to 1 for leaves, or else one of those above.
    float openness;  // From 0 to 1.
};

vec4 pack_gbuffer(PropTexel seen) {
    float tile_and_tint = float(seen.tile) + 0.4 + 0.4 * seen.tint;
    float class_and_openness = float(MATERIAL_CLASS_LAND) + 0.25 + 0.5 * seen.openness;
    float normal = pack_bytes(seen.normal / 2.0 + 0.5);
    return vec4(tile_and_tint, normal, seen.depth, -class_and_openness);
}

bool is_prop(vec4 land) {
    return -land.w > float(MATERIAL_CLASS_LAND);
}

PropTexel prop_texel(vec4 texel) {
    vec3 normal = normalize(unpack_bytes(texel.y) - 0.5 + 1e-6);
    float tint = fract(texel.x) / 0.4 - 1.0;
    return PropTexel(int(texel.x), normal, texel.z, tint, 2.0 * fract(-texel.w) - 0.5);
}

vec4 pack_gbuffer(ObjectTexel seen) {
    vec4 factors = vec4(seen.roughness, seen.metallic, seen.sun_visibility, seen.glow);
    ivec4 fields = ivec4(round(clamp(factors, 0.0, 1.0) * vec4(FACTOR_MASKS))) << FACTOR_SHIFTS;
    int bits = fields.x | fields.y | fields.z | fields.w;
    bits |= (seen.is_cloth ? CLOTH_BIT : 0) | (seen.is_unlit ? UNLIT_BIT : 0);
    float class_and_factors = float(MATERIAL_CLASS_OBJECT) + float(bits) / FACTOR_RANGE;
    vec3 shortened = mix(SHORTEST_NORMAL, 1.0, seen.ambient_occlusion) * seen.normal;
    float packed_normal = pack_bytes(shortened / 2.0 + 0.5);
    return vec4(packed_normal, pack_bytes(sqrt(seen.albedo)), seen.depth, -class_and_factors);
}

// For the passes that are not lit.
vec4 pack_instance(vec3 normal, float instance, float depth) {
    return vec4(pack_bytes(normal / 2.0 + 0.5), instance, depth, -MATERIAL_CLASS_OBJECT);
}

ObjectTexel object_texel(vec4 texel) {
    vec3 shortened = 2.0 * unpack_bytes(texel.x) - 1.0;
    float open = (length(shortened) - SHORTEST_NORMAL) / (1.0 - SHORTEST_NORMAL);
    vec3 root = unpack_bytes(texel.y);
    int bits = int(fract(-texel.w) * FACTOR_RANGE);
    vec4 factors = vec4((ivec4(bits) >> FACTOR_SHIFTS) & FACTOR_MASKS) / vec4(FACTOR_MASKS);
    bvec2 flags = bvec2(ivec2(bits) & ivec2(CLOTH_BIT, UNLIT_BIT));
    return ObjectTexel(
        normalize(shortened), root * root, texel.z, factors.x, factors.y, factors.z,
        clamp(open, 0.0, 1.0), factors.w, flags.x, flags.y
    );
}

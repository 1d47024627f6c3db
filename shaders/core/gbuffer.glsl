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

struct LandTexel {
    int island;
    float footprint;  // The width of ground that a pixel covers, in metres.
    float depth;
};

vec4 pack_gbuffer(LandTexel seen) {
    return vec4(seen.island, seen.footprint, seen.depth, -MATERIAL_CLASS_LAND);
}

LandTexel land_texel(vec4 texel) {
    return LandTexel(int(texel.x), texel.y, texel.z);
}

struct ObjectTexel {
    vec3 normal;
    vec3 albedo;
    float depth;
    float gloss;  // From 0 for chalk to 1 for wet paint.
};

const float CLOTH_GLOSS = 1.5;  // Marks cloth, which has no gloss and lets light through.

// Three numbers from 0 to 1 as one whole number of 24 bits, which a float holds exactly.
float pack_bytes(vec3 values) {
    return dot(round(clamp(values, 0.0, 1.0) * 254.0), vec3(1.0, 256.0, 65536.0));
}

vec3 unpack_bytes(float bytes) {
    return vec3((ivec3(bytes) >> ivec3(0, 8, 16)) & 255) / 254.0;
}

vec4 pack_gbuffer(ObjectTexel seen) {
    float class_and_gloss = float(MATERIAL_CLASS_OBJECT) + seen.gloss / 2.0;
    float packed_normal = pack_bytes(seen.normal / 2.0 + 0.5);
    return vec4(packed_normal, pack_bytes(sqrt(seen.albedo)), seen.depth, -class_and_gloss);
}

ObjectTexel object_texel(vec4 texel) {
    vec3 normal = normalize(unpack_bytes(texel.x) - 0.5);
    vec3 root = unpack_bytes(texel.y);
    return ObjectTexel(normal, root * root, texel.z, 2.0 * fract(-texel.w));
}

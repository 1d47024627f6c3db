// What a sample sees, as the `surface` target stores it. All zero is sky. Otherwise z is the depth
// in metres along the view axis, and w is negative for a solid.

const int SKY = 0;
const int WATER = 1;
const int LAND = 2;
const int OBJECT = 3;

int kind_of(vec4 texel) {
    return texel.w < 0.0 ? int(-texel.w) : int(texel.z > 0.0);
}

struct WaterHit {
    vec2 rest;      // Where that water would lie on a still sea.
    float depth;
    float stretch;  // The most that `rest` changes over a pixel, in metres.
};

vec4 pack_hit(WaterHit hit) {
    return vec4(hit.rest, hit.depth, hit.stretch);
}

WaterHit water_hit(vec4 texel) {
    return WaterHit(texel.xy, texel.z, texel.w);
}

struct LandHit {
    int island;
    float footprint;  // The width of ground that a pixel covers, in metres.
    float depth;
};

vec4 pack_hit(LandHit hit) {
    return vec4(hit.island, hit.footprint, hit.depth, -LAND);
}

LandHit land_hit(vec4 texel) {
    return LandHit(int(texel.x), texel.y, texel.z);
}

struct ObjectHit {
    vec3 normal;
    vec3 albedo;
    float depth;
    float gloss;  // From 0 for chalk to 1 for wet paint.
};

const float CLOTH_GLOSS = 1.5;  // Stands for none, in something that light shines through.

// Three numbers from 0 to 1 as one whole number of 24 bits, which a float holds exactly.
float pack_bytes(vec3 values) {
    return dot(round(clamp(values, 0.0, 1.0) * 254.0), vec3(1.0, 256.0, 65536.0));
}

vec3 unpack_bytes(float bytes) {
    return vec3((ivec3(bytes) >> ivec3(0, 8, 16)) & 255) / 254.0;
}

vec4 pack_hit(ObjectHit hit) {
    float kind = float(OBJECT) + hit.gloss / 2.0;
    return vec4(pack_bytes(hit.normal / 2.0 + 0.5), pack_bytes(sqrt(hit.albedo)), hit.depth, -kind);
}

ObjectHit object_hit(vec4 texel) {
    vec3 normal = normalize(unpack_bytes(texel.x) - 0.5);
    vec3 root = unpack_bytes(texel.y);
    return ObjectHit(normal, root * root, texel.z, 2.0 * fract(-texel.w));
}

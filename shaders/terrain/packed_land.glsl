// The land's material in one texel, from terrain/land_material.frag to terrain/land.frag.

#include "core/gbuffer.glsl"
#include "core/solid.glsl"

struct ShoreLand {
    Solid solid;       // While it is dry.
    float bare_rock;   // The share that neither sand nor soil lies on.
    float wetness;
    float saturation;  // Low on the beach, the sand never drains.
};

const float NORMAL_STEPS = 2047.0;

// An octahedron's two coordinates take 12 bits each, since a film of water shows any coarser step.
float pack_normal(vec3 normal) {
    vec2 folded = normal.xz / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    vec2 sides = 2.0 * step(0.0, folded) - 1.0;
    folded = normal.y < 0.0 ? sides * (1.0 - abs(folded.yx)) : folded;
    return dot(round(NORMAL_STEPS * (folded + 1.0)), vec2(1.0, 4096.0));
}

vec3 unpack_normal(float bits) {
    vec2 folded = vec2((ivec2(bits) >> ivec2(0, 12)) & 4095) / NORMAL_STEPS - 1.0;
    float up = 1.0 - abs(folded.x) - abs(folded.y);
    folded += min(up, 0.0) * (2.0 * step(0.0, folded) - 1.0);
    return normalize(vec3(folded.x, up, folded.y));
}

vec4 pack_land(ShoreLand land) {
    Solid dry = land.solid;
    return vec4(
        pack_normal(dry.normal),
        pack_bytes(sqrt(max(dry.albedo, 0.0))),
        pack_bytes(vec3(dry.sun_visibility, dry.ambient_occlusion / 2.0, dry.translucency)),
        pack_bytes(vec3(land.bare_rock, land.wetness, land.saturation))
    );
}

ShoreLand unpack_land(vec4 texel) {
    vec3 root = unpack_bytes(texel.y), light = unpack_bytes(texel.z), shore = unpack_bytes(texel.w);
    Solid dry = matt_solid(unpack_normal(texel.x), root * root);
    dry.sun_visibility = light.x;
    dry.ambient_occlusion = 2.0 * light.y;
    dry.translucency = light.z;
    return ShoreLand(dry, shore.x, shore.y, shore.z);
}

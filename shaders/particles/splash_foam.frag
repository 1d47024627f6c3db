// A splash's foam: a patch that opens into a ring, and thins to lace. It is laid on the water by
// rest position, so it rides the waves.

#include "core/gbuffer.glsl"
#include "water/lace.glsl"

#pragma from ocean.render.particles.splashes import FOAM_FLIGHTS

flat in vec2 centre;
flat in float radius;
flat in float age;
flat in vec2 lace_offset;
flat in vec3 light;

out vec4 radiance;

const float LACE_TILES = 0.16;  // Across a radius, so the ring draws it out as it opens.

void main() {
    vec4 texel = gbuffer_at(gl_FragCoord.xy);
    WaterTexel water = water_texel(texel);
    vec2 place = (water.rest - centre) / radius;
    float level = log2(0.5 * LACE_TILES * float(LACE_TEXELS) * water.stretch / radius);
    vec4 lace = textureLod(foam_detail, lace_offset + LACE_TILES * place, level);
    float away = length(place) + 0.04 * lace.y;
    float ring = exp(-square((away - 0.72) / 0.14));
    float boil = exp(-square(away / 0.36));
    float inside = 1.0 - smoothstep(0.8, 1.0, away);
    float churn = inside * (0.3 + 0.6 * ring + 0.8 * boil) * (1.0 - age / FOAM_FLIGHTS);
    float surplus = churned_excess(churn) + STIRRED_LACE * lace.x;
    float variance = square(STIRRED_LACE) * max(lace.z - square(lace.x), 0.0);
    variance += square(EDGE_SOFTNESS);
    float cover = normal_cdf(surplus * inversesqrt(variance)) * foam_opacity(max(surplus, 0.0));
    cover *= float(material_class_of(texel) == MATERIAL_CLASS_WATER);
    radiance = vec4(light, 1.0) * cover;
}

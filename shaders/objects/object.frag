// Shades the objects.

#include "lighting/solid.glsl"
#include "objects/material.glsl"
#include "terrain/ground.glsl"

uniform float sample_weight;

out vec4 radiance;

const float WAVES_TILT = 0.08;  // A low sun meets the waves that lean toward it.
const vec2 BOUNCED_SHARES = vec2(0.3, 0.6);  // Of the sky, and of the sun.

// The sun that the sea throws up, which lights what overhangs it.
vec3 mirrored_sunlight(Solid solid) {
    float facing = max(dot(solid.normal, sun_direction * vec3(1.0, -1.0, 1.0)), 0.0);
    float share = fresnel(max(sun_direction.y, 0.0) + WAVES_TILT, WATER_INDEX);
    float open = mix(solid.sun_visibility, 1.0, saturate(-2.0 * solid.normal.y));
    return share * facing * open * solid.ambient_occlusion * sun_irradiance;
}

// What hides the sky is the object itself, which has its colour and is partly in the sun.
vec3 own_bounce(Solid solid, float past_land) {
    vec3 sunlight = past_land * sun_irradiance;
    vec3 daylight = BOUNCED_SHARES.x * sky_irradiance + BOUNCED_SHARES.y * sunlight;
    float hidden = 1.0 - solid.ambient_occlusion;
    return hidden * sqrt(solid.ambient_occlusion) * mix(solid.albedo, vec3(0.3), 0.5) * daylight;
}

void main() {
    ObjectTexel seen = object_texel(gbuffer_at(gl_FragCoord.xy));
    vec3 position = position_at(gl_FragCoord.xy, seen.depth);
    Solid solid = object_at(seen);
    float past_land = land_shadow(position);
    solid.sun_visibility *= past_land;
    vec3 indirect = past_land * mirrored_sunlight(solid) + own_bounce(solid, past_land);
    indirect *= (1.0 - solid.metallic) * solid.albedo / PI;
    radiance = sample_weight * vec4(solid_in_air(solid, position, indirect), 1.0);
}

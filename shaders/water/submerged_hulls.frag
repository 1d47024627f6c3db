// Adds the hulls that show through the surface, less the deep water that they hide.

#include "lib/fresnel.glsl"
#include "lighting/visibility.glsl"
#include "water/white_water.glsl"
#include "water/shallows.glsl"
#include "water/submerged_gbuffer.glsl"

uniform float sample_weight;

out vec4 radiance;

void main() {
    WaterSample water = sample_water(true);
    float depth = gbuffer_at(gl_FragCoord.xy).z;
    float behind = clamp(hull_at(gl_FragCoord.xy).z - depth, 0.3, 3.0);
    vec3 bend = vec3(water.slopes.mean.x, 0.0, water.slopes.mean.y) * BENDING * behind;
    vec4 texel = hull_at(gl_FragCoord.xy + to_pixels((bend * camera_to_world).xy / depth));
    ObjectTexel hull = object_texel(texel);

    // The true path has the apparent one's level part, and a longer drop.
    vec3 apparent = water.ray * max(texel.z - depth, 0.0) * water.range / depth;
    float flattening = apparent_depth_share(water.ray.y);
    float drop = abs(apparent.y) / flattening;
    vec3 passed = exp(-water_extinction * length(vec3(apparent.xz, drop)));

    float sun_visibility = visibility_at(gl_FragCoord.xy).sun * water.shoal.sun_visibility;
    float facing = hull.sun_visibility * sun_visibility;
    facing *= max(dot(hull.normal, sun_under_water), 0.0);
    vec3 daylight = sunlight_entering() * facing + sky_irradiance * (0.55 + 0.45 * hull.normal.y);
    vec3 lit = hull.albedo / PI * daylight * exp(-water_absorption * drop) / square(WATER_INDEX);
    vec3 normal = normal_of(water.slopes.mean);
    float past_objects = sun_visibility * object_shadow(water.position, sun_direction);
    vec3 change = passed * (lit - light_from_below(water, sun_visibility, past_objects));
    change *= (1.0 - fresnel(dot(normal, -water.ray), WATER_INDEX)) * (1.0 - foam_at(water).cover);
    change *= sea_transmittance(water.range);
    radiance = vec4(texel.z > depth ? sample_weight * change : vec3(0.0), 0.0);
}

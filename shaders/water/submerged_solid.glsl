// Lights a solid that is seen from under water.

#include "core/solid.glsl"
#include "sky/cloud_shadow.glsl"
#include "water/seabed.glsl"
#include "water/underwater_fog.glsl"

const float DIFFUSED_SHARE = 0.25;  // Of the daylight under water, which comes from every side.

vec3 solid_in_water(Solid solid, vec3 position) {
    vec3 offset = position - vec3(0.0, camera_height, 0.0);
    vec3 ray = normalize(offset);
    float range = length(offset);
    solid.sun_visibility *= cloud_shadow(position);
    float depth = max(-position.y, 0.0);
    vec3 daylight = daylight_under(position.xz, depth, range / focal_length, solid.sun_visibility);
    float toward_sun = max(dot(solid.normal, sun_under_water), 0.0);
    float facing = DIFFUSED_SHARE + (1.0 - DIFFUSED_SHARE) * toward_sun / sun_under_water.y;
    return underwater_fog(solid.albedo / PI * daylight * facing, ray, range);
}

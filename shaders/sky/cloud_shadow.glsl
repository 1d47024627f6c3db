// The shadows of clouds and of fog.

#include "core/tile_warp.glsl"
#include "sky/cloud_banks.glsl"
#include "sky/planet.glsl"

#pragma switch(HAS_CLOUDS)

uniform sampler2D cloud_shadows;
uniform TileTransform cloud_shadow_transform;
uniform float cloud_shadow_base;  // m: the height of the layer that casts them.

// The sun's light at a position, over `sun_irradiance`.
float cloud_shadow(vec3 position) {
    float share = bank_shadow(position, sun_direction) * sun_over_fog(position.y, sun_direction.y);
#if HAS_CLOUDS
    float climb = max(cloud_shadow_base - position.y, 0.0);
    float range = range_to_height(climb, max(sun_direction.y, 0.0));
    vec2 at_base = position.xz + sun_direction.xz * range;
    share *= textureLod(cloud_shadows, tile_coordinates(cloud_shadow_transform, at_base), 0.0).x;
#endif
    return share;
}

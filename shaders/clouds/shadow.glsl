// The clouds' shadows.

#include "clouds/banks.glsl"
#include "clouds/layer.glsl"

uniform sampler2D cloud_shadows;

// The share of the sun's light that reaches a position.
float cloud_shadow(vec3 position) {
    float share = bank_shadow(position, sun_direction);
#if HAS_CLOUDS
    float range = range_to_height(max(cloud_base - position.y, 0.0), max(sun_direction.y, 0.0));
    vec2 at_base = position.xz + sun_direction.xz * range;
    share *= textureLod(cloud_shadows, tile_coordinates(cloud_placement, at_base), 0.0).x;
#endif
    return share;
}

// The clouds' shadows.

#include "clouds/layer.glsl"

uniform sampler2D cloud_shadows;

// The share of the sun's light that reaches a position.
float cloud_shadow(vec3 position) {
#if HAS_CLOUDS
    float range = range_to_height(max(cloud_base - position.y, 0.0), max(sun_direction.y, 0.0));
    vec2 at_base = position.xz + sun_direction.xz * range;
    return textureLod(cloud_shadows, tile_coordinates(cloud_placement, at_base), 0.0).x;
#else
    return 1.0;
#endif
}

// A layer of heaped clouds. One tile gives their plan, and billows that change with height.

#include "lib/warp.glsl"
#include "sky/planet.glsl"

#pragma switch(HAS_CLOUDS)

uniform Placement cloud_placement;
uniform float cloud_thickness;  // m

// How far a ray goes to climb from the sea to a height. The planet curves away under it, which is
// why clouds reach the horizon.
float range_to_height(float height, float rise) {
    float curved = sqrt(square(rise) + 2.0 * abs(height) / PLANET_RADIUS);
    return 2.0 * height / (rise + (rise < 0.0 ? -curved : curved) + 1e-9);
}

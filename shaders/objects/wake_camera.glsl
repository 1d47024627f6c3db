// The camera that draws the wake map.

uniform mat3 from_still_sea;  // From (x, z, 1) to clip coordinates and a depth.

vec4 project_to_wake_map(vec2 place) {
    const float NEAR_PLANE_M = 0.1;
    vec3 seen = from_still_sea * vec3(place, 1.0);
    return vec4(seen.xy, 0.999 * seen.z - 2.0 * NEAR_PLANE_M, seen.z);
}

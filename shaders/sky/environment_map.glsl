// The environment map is the sky with its clouds, as a disc with the zenith in its middle. Rings
// are closest at the horizon, where the sky changes fastest.

uniform sampler2D environment_map;
uniform mediump float environment_radius;  // The disc's radius in texture coordinates.

// `bearing` is a unit (x, z).
vec3 read_environment(vec2 bearing, float sin_elevation) {
    float radius = sqrt(max(1.0 - sqrt(sin_elevation), 0.0));
    return textureLod(environment_map, 0.5 + environment_radius * radius * bearing, 0.0).rgb;
}

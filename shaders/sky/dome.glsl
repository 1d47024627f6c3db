// The dome is the sky with its clouds, as a disc with the zenith in its middle. Rings are closest
// at the horizon, where the sky changes fastest.

uniform sampler2D sky_dome;
uniform float dome_scale;  // The disc's radius in texture coordinates.

// `bearing` is a unit (x, z), and `rise` the sine of the elevation.
vec3 read_dome(vec2 bearing, float rise) {
    float radius = sqrt(max(1.0 - sqrt(rise), 0.0));
    return textureLod(sky_dome, 0.5 + dome_scale * radius * bearing, 0.0).rgb;
}

// The environment map is the sky with its clouds. Rows go by the root of the elevation's sine,
// since the sky changes fastest at the horizon. Columns go once round, and crowd about one heading,
// so that calm water can mirror the clouds sharply where the camera looks.

uniform sampler2D environment_map;
uniform mediump vec3 environment_focus;  // That heading as a unit (x, z), and the zoom there.
uniform mediump vec2 environment_inset;  // From the middle to the outermost texels' centres.

// From -1 to 1, for a unit (x, z). It is a function of the tangent of half the angle.
float environment_column(vec2 bearing) {
    float ahead = max(1.0 + dot(bearing, environment_focus.xy), 0.0);
    float aside = dot(bearing, vec2(-environment_focus.y, environment_focus.x));
    float outward = 1.0 - ahead / (ahead + environment_focus.z * abs(aside) + 1e-5);
    return aside < 0.0 ? -outward : outward;
}

vec2 environment_place(float column, float sin_elevation) {
    return vec2(column, 2.0 * sqrt(sin_elevation) - 1.0);
}

vec3 read_environment(float column, float sin_elevation) {
    vec2 place = environment_place(column, sin_elevation);
    return textureLod(environment_map, 0.5 + environment_inset * place, 0.0).rgb;
}

vec3 read_environment(vec3 direction) {
    return read_environment(environment_column(direction_of(direction.xz)), saturate(direction.y));
}

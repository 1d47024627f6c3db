// A sky-view LUT is a table of the light from every direction. Its upper half is the sky. Its lower
// half is the colour that haze tends to, looking down at the sea.
//
// Columns run from the sun's bearing to the opposite one, by the sine of half the angle. Rows go
// by the square root of the elevation's sine, since the sky changes fastest at the horizon.
// A panorama has no such symmetry, so its columns go evenly all the way round.
// Alpha is the share of that light which is left where clouds shade the air.

#include "sky/air.glsl"

#pragma from ocean.render.sky.atmosphere import SKY_VIEW_SIZE

uniform sampler2D sky_from_sea;     // For what lights the sea and is reflected in it.
uniform sampler2D sky_from_camera;  // At the camera's altitude, and clearer between the clouds.

const float SKYLIT_SHARE = 0.65;  // How far shaded air takes the whole sky's colour.

float sky_view_column(vec3 direction) {
    vec2 level = direction_of(direction.xz);
#if HAS_PANORAMA
    return 0.5 + atan(level.x, -level.y) / TAU;
#else
    return sqrt(saturate(0.5 - 0.5 * dot(level, sun_bearing)));
#endif
}

// `signed_root` is the square root of the elevation's sine, negative below the horizon.
vec4 read_sky_table(sampler2D sky_view, float column, float signed_root) {
    vec2 place = vec2(column, 0.5 + 0.5 * signed_root);
    vec2 size = vec2(SKY_VIEW_SIZE);
    return textureLod(sky_view, (place * (size - 1.0) + 0.5) / size, 0.0);
}

vec4 read_sky_table(sampler2D sky_view, vec3 direction) {
    float signed_root = sign(direction.y) * sqrt(abs(direction.y));
    return read_sky_table(sky_view, sky_view_column(direction), signed_root);
}

vec3 read_sky_view(sampler2D sky_view, float column, float signed_root) {
    return read_sky_table(sky_view, column, signed_root).rgb;
}

vec3 read_sky_view(sampler2D sky_view, vec3 direction) {
    return read_sky_table(sky_view, direction).rgb;
}

// The light of a texel's air in a cloud's shadow, where the rest of the sky lights it.
vec3 in_shade(vec4 texel) {
    vec3 skylit = luminance(texel.rgb) * sky_irradiance / (luminance(sky_irradiance) + 1e-20);
    return min(texel.a * mix(texel.rgb, skylit, SKYLIT_SHARE), texel.rgb);
}

// How much of a shadow shows in the air. Under an overcast or in fog, the table is already shaded.
float sunlit_air() {
    return sqrt(1.0 - cloud_veil) * exp(-fog_above(0.0));
}

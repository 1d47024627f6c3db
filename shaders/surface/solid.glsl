// Lights land and objects by the same sun and sky as the sea, and hazes them by the same air.

#include "clouds/shadow.glsl"
#include "lib/fresnel.glsl"
#include "sky/haze.glsl"
#include "under/murk.glsl"
#include "under/seabed.glsl"

#pragma switch(NORMALS)  // Whether this is the `normal` pass.
#pragma switch(IS_UNDER)  // Whether these pixels look through water.

uniform sampler2D sky_from_sea;
uniform float sample_weight;

out vec4 result;

struct Solid {
    vec3 normal;
    vec3 albedo;
    float gloss;
    float sun_share;  // What is not in shadow.
    float sky_share;
    float translucency;
};

// The sea sends back about this share of the daylight on it, mostly by reflecting the low sky.
const float SEA_ALBEDO = 0.1;
const float PAINT_INDEX = 1.45;
const float HIGHLIGHT_SHARPNESS = 60.0;

vec3 position_at(float depth) {
    return vec3(0.0, camera_height, 0.0) + depth * ray_through(gl_FragCoord.xy);
}

vec3 diffuse_light(Solid solid) {
    float facing = dot(solid.normal, sun_direction);
    vec3 from_sun = sun_irradiance * solid.sun_share * max(facing, -solid.translucency * facing);
    vec3 from_sea = SEA_ALBEDO * (sky_irradiance + sun_irradiance * max(sun_direction.y, 0.0));
    // A face also sees the part of the sky that it looks at: the glow by a low sun, or the blue.
    vec3 faced = PI * read_panorama(sky_from_sea, panorama_column(solid.normal), 0.55);
    vec3 from_sky = mix(faced, sky_irradiance, 0.4 + 0.6 * square(solid.normal.y));
    vec3 ambient = mix(from_sea, from_sky, 0.5 + 0.5 * solid.normal.y);
    return solid.albedo / PI * (from_sun + solid.sky_share * ambient);
}

// A normalised Blinn-Phong highlight, and the sky.
vec3 glossy_light(Solid solid, vec3 ray) {
    vec3 halfway = normalize(sun_direction - ray + vec3(0.0, 1e-6, 0.0));
    float lobe = pow(max(dot(solid.normal, halfway), 1e-3), HIGHLIGHT_SHARPNESS);
    float facing = solid.sun_share * max(dot(solid.normal, sun_direction), 0.0);
    vec3 sun = sun_irradiance * facing * lobe * (HIGHLIGHT_SHARPNESS + 8.0) / (8.0 * PI);
    vec3 sky = solid.sky_share * sky_irradiance / PI;
    return solid.gloss * fresnel(max(dot(solid.normal, -ray), 0.3), PAINT_INDEX) * (sun + sky);
}

void output_solid(Solid solid, vec3 position) {
#if NORMALS
    result = vec4(solid.normal, 0.0);
#else
    vec3 offset = position - vec3(0.0, camera_height, 0.0);
    vec3 ray = normalize(offset);
    float range = length(offset);
    solid.sun_share *= cloud_shadow(position);
#if IS_UNDER
    float depth = max(-position.y, 0.0);
    vec3 daylight = daylight_under(position.xz, depth, range / focal_length, solid.sun_share);
    float facing = 0.25 + 0.75 * max(dot(solid.normal, sun_under_water), 0.0) / sun_under_water.y;
    vec3 light = through_water(solid.albedo / PI * daylight * facing, ray, range);
#else
    vec3 leaving = diffuse_light(solid) + glossy_light(solid, ray);
    vec3 light = through_haze(leaving, ray, range, position.y);
#endif
    result = vec4(sample_weight * light, 1.0);
#endif
}

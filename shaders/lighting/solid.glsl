// Lights land and objects by the same sun and sky as the sea, and hazes them by the same air.

#include "core/solid.glsl"
#include "lib/fresnel.glsl"
#include "sky/aerial_perspective.glsl"
#include "sky/cloud_shadow.glsl"

#pragma from ocean.constants import SEA_ALBEDO

const float PAINT_INDEX = 1.45;
const float HIGHLIGHT_SHARPNESS = 60.0;
const float FACED_SKY_ROW = 0.55;  // The root of the sine of the elevation that a wall looks at.

vec3 diffuse_light(Solid solid) {
    float facing = dot(solid.normal, sun_direction);
    float caught = max(facing, -solid.translucency * facing);
    vec3 from_sun = sun_irradiance * solid.sun_visibility * caught;
    vec3 from_sea = SEA_ALBEDO * (sky_irradiance + sun_irradiance * max(sun_direction.y, 0.0));
    // A face also sees the part of the sky that it looks at: the glow by a low sun, or the blue.
    vec3 faced = PI * read_sky_view(sky_from_sea, sky_view_column(solid.normal), FACED_SKY_ROW);
    vec3 from_sky = mix(faced, sky_irradiance, 0.4 + 0.6 * square(solid.normal.y));
    vec3 ambient = mix(from_sea, from_sky, 0.5 + 0.5 * solid.normal.y);
    return solid.albedo / PI * (from_sun + solid.ambient_occlusion * ambient);
}

// A normalised Blinn-Phong highlight, and the sky.
vec3 glossy_light(Solid solid, vec3 ray) {
    vec3 halfway = normalize(sun_direction - ray + vec3(0.0, 1e-6, 0.0));
    float lobe = pow(max(dot(solid.normal, halfway), 1e-3), HIGHLIGHT_SHARPNESS);
    float facing = solid.sun_visibility * max(dot(solid.normal, sun_direction), 0.0);
    vec3 sun = sun_irradiance * facing * lobe * (HIGHLIGHT_SHARPNESS + 8.0) / (8.0 * PI);
    vec3 sky = solid.ambient_occlusion * sky_irradiance / PI;
    return solid.gloss * fresnel(max(dot(solid.normal, -ray), 0.3), PAINT_INDEX) * (sun + sky);
}

// A solid's radiance as a camera in the air gets it.
vec3 solid_in_air(Solid solid, vec3 position) {
    vec3 offset = position - vec3(0.0, camera_height, 0.0);
    vec3 ray = normalize(offset);
    solid.sun_visibility *= cloud_shadow(position);
    vec3 leaving = diffuse_light(solid) + glossy_light(solid, ray);
    return aerial_perspective(leaving, ray, length(offset), position.y);
}

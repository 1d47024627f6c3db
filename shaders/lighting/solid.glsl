// Lights land and objects by the same sun and sky as the sea, and hazes them by the same air.

#include "core/solid.glsl"
#include "lib/fresnel.glsl"
#include "sky/aerial_perspective.glsl"
#include "sky/cloud_shadow.glsl"

const float PAINT_INDEX = 1.5;
const float LEAST_ALPHA = 0.02;    // A finer highlight would fall between pixels.
const vec2 SEA_SHARES = vec2(0.06, 0.3);  // Its radiance against the sky's: below, and far off.
const vec2 SEA_REFLECTANCES = vec2(0.15, 0.066);  // Of the sky: onto a wall, and onto a ceiling.
const float FACED_SKY_ROW = 0.55;  // The root of the sine of the elevation that a wall looks at.

vec3 diffuse_light(Solid solid) {
    float facing = dot(solid.normal, sun_direction);
    float caught = max(facing, -solid.translucency * facing);
    vec3 from_sun = sun_irradiance * solid.sun_visibility * caught;
    // A face also sees the part of the sky that it looks at: the glow by a low sun, or the blue.
    vec3 faced = PI * read_sky_view(sky_from_sea, sky_view_column(solid.normal), FACED_SKY_ROW);
    vec3 from_sky = mix(faced, sky_irradiance, 0.4 + 0.6 * square(solid.normal.y));
    vec3 from_sea = sea_colour * (sky_irradiance + sun_irradiance * max(sun_direction.y, 0.0));
    from_sea += mix(SEA_REFLECTANCES.x, SEA_REFLECTANCES.y, square(solid.normal.y)) * from_sky;
    vec3 ambient = mix(from_sea, from_sky, 0.5 + 0.5 * solid.normal.y);
    return solid.albedo / PI * (from_sun + solid.ambient_occlusion * ambient);
}

// The share that it mirrors. A rough surface brightens less toward a grazing view.
vec3 reflectance(Solid solid, float cosine) {
    float paint = fresnel(max(cosine, 0.7 * solid.roughness), PAINT_INDEX);
    return solid.gloss * mix(vec3(paint), mix(solid.albedo, vec3(1.0), paint), solid.metallic);
}

// GGX, with Smith's height-correlated masking as Hammon (2017) approximates it.
vec3 highlight(Solid solid, vec3 ray) {
    vec3 halfway = normalize(sun_direction - ray + vec3(0.0, 1e-6, 0.0));
    float alpha = max(square(solid.roughness), LEAST_ALPHA);
    float lit = max(dot(solid.normal, sun_direction), 0.0);
    float seen = max(dot(solid.normal, -ray), 1e-2);
    float spread = square(dot(solid.normal, halfway)) * (square(alpha) - 1.0) + 1.0;
    float density = square(alpha / max(spread, square(alpha))) / PI;
    float visibility = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    vec3 sun = sun_irradiance * solid.sun_visibility * lit;
    return sun * density * visibility * reflectance(solid, dot(halfway, -ray));
}

// The sky or the sea along the reflected ray, blurred toward their mean as it roughens.
vec3 mirrored_light(Solid solid, vec3 ray) {
    vec3 reflected = reflect(ray, solid.normal);
    vec3 sky = read_sky_view(sky_from_sea, sky_view_column(reflected), sqrt(abs(reflected.y)));
    sky = mix(sky, sky_irradiance / PI, 0.2 + 0.5 * solid.roughness);
    float blur = 0.02 + square(solid.roughness);
    float sea = mix(SEA_SHARES.x, SEA_SHARES.y, square(square(1.0 + min(reflected.y, 0.0))));
    sky *= mix(sea, 1.0, smoothstep(-blur, blur, reflected.y));
    return solid.ambient_occlusion * sky * reflectance(solid, dot(solid.normal, -ray));
}

// A solid's radiance as a camera in the air gets it, with any light that is `added` at its surface.
vec3 solid_in_air(Solid solid, vec3 position, vec3 added) {
    vec3 offset = onto_globe(position) - vec3(0.0, camera_height, 0.0);
    vec3 ray = normalize(offset);
    solid.sun_visibility *= cloud_shadow(position);
    vec3 leaving = added + (1.0 - solid.metallic) * diffuse_light(solid);
    leaving += highlight(solid, ray) + mirrored_light(solid, ray);
    // A file's light has no unit, so 1 is white at the exposure that suits the sky.
    leaving += solid.glow * solid.albedo / exposure;
    return aerial_perspective(leaving, ray, length(offset), position.y);
}

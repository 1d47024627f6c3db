// Shades the water from above.

#include "lighting/visibility.glsl"
#include "water/capillaries.glsl"
#include "water/glints.glsl"
#include "water/glitter.glsl"
#include "water/reflection.glsl"
#include "water/shallows.glsl"
#include "water/subsurface.glsl"

uniform mediump float sample_weight;

out vec4 radiance;

void main() {
    WaterSample water = sample_water(true);
    water.slopes = with_capillaries(water);
    Foam foam = foam_at(water);
    vec3 eye = -water.ray;
    Visibility visibility = visibility_at(gl_FragCoord.xy);
    float past_clouds = visibility.sun * water.shoal.sun_visibility;
    float sun_visibility = past_clouds * object_shadow(water.position, sun_direction);

    vec3 body = light_from_below(water, past_clouds, sun_visibility);
    body = through_murk(body, water, foam.surf.murk, past_clouds);
#if HAS_SURF
    body = mix(body, through_face(foam.surf, water, sun_visibility), 0.85 * foam.surf.face);
    // A face that stands between the camera and the sun is in its own shade.
    float glinting = square(saturate(1.0 - 2.5 * foam.surf.face));
#else
    float glinting = 1.0;
#endif
    body += subsurface_scatter(water, sun_visibility) + bubble_glow(foam, water, sun_visibility);
    vec4 sky = reflected_sky(water.slopes, eye, water.range);
    // Cells of a whole pixel put the glints in the same places at every quality.
    float log2_pixel = water.log2_pixel - log2_filter_pixels;
    Glitter mirrored = glitter_of(water.slopes, eye, sun_direction, SUN_RADIUS);
    float sparkle = glinting * glints_at(water.rest, log2_pixel, mirrored.density);
    vec3 glitter = sun_visibility * sparkle * mirrored.radiance * sun_irradiance;

    // Even thin foam dulls a glint.
    vec3 leaving = sky.rgb + (1.0 - sky.a) * body + (1.0 - foam.cover) * glitter;
    leaving = mix(leaving, foam_light(foam, water, sun_visibility), foam.cover * foam.opacity);
    leaving = mix(visibility.haze, leaving, sea_transmittance(water.range));
    radiance = vec4(sample_weight * leaving, 0.0);  // The tone mapping knows water by its alpha.
}

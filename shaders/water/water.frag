// Shades the water from above.

#include "sky/aerial_perspective.glsl"
#include "sky/cloud_shadow.glsl"
#include "water/glints.glsl"
#include "water/reflection.glsl"
#include "water/shallows.glsl"
#include "water/subsurface.glsl"

uniform float sample_weight;

out vec4 radiance;

void main() {
    WaterSample water = sample_water();
    Foam foam = foam_at(water);
    vec3 eye = -water.ray;
    float past_clouds = cloud_shadow(water.position) * land_shadow(water.rest);
    float sun_visibility = past_clouds * object_shadow(water.position, sun_direction);

    vec3 body = light_from_below(water, past_clouds, sun_visibility);
    body += subsurface_scatter(water, sun_visibility) + bubble_glow(foam, sun_visibility);
    vec4 sky = reflected_sky(water.slopes, eye, water.range);
    // Cells of a whole pixel put the glints in the same places at every quality.
    float log2_pixel = water.log2_pixel - log2_filter_pixels;
    Slopes glinting = with_glints(water.slopes, water.rest, log2_pixel);
    vec3 glitter = sun_visibility * reflected_sun(water.slopes, glinting, eye);

    // Even thin foam dulls a glint.
    vec3 leaving = sky.rgb + (1.0 - sky.a) * body + (1.0 - foam.cover) * glitter;
    leaving = mix(leaving, foam_light(foam, water, sun_visibility), foam.cover);
    radiance = vec4(sample_weight * aerial_perspective(leaving, water.ray, water.range, 0.0), 1.0);
}

// The veil that a lens spreads round the sun. The sun is far too small and bright for the bloom to
// hold, so its light is measured on its disc, and laid out by the lens's point spread.

#include "core/light.glsl"
#include "core/view.glsl"
#include "post/exposure.glsl"

#pragma from ocean.render.post.passes import BLOOM_SHARE

uniform sampler2D radiance;  // Of the view, which for a wide lens is the face with the sun in it.
uniform ivec2 target_size;
uniform bool is_wide;
uniform sampler2D lens_rays;  // A wide lens's, in its own axes.
uniform mat3 lens_to_world;

out vec4 glare;

const float SCATTERED_SHARE = 0.006;  // Of the sun's light, for each e-fold of the angle.
const float CORE_ANGLE = 0.015;  // rad
const float WIDEST_ANGLE = 0.5;  // rad
const float EDGE_FADE = 0.04;  // Of the picture. The glare fades as the sun nears its edge.
// The streaks that the iris and the glass draw.
const vec3 RAY_COUNTS = vec3(14.0, 22.0, 6.0);
const vec3 RAY_CONTRASTS = vec3(0.16, 0.1, 0.08);

vec3 exposed_irradiance() {
    vec3 seen = sun_direction * camera_to_world;
    vec2 centre = principal_point + to_pixels(seen.xy / max(seen.z, 1e-3));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 pixel = centre + to_pixels(0.8 * SUN_RADIUS * (vec2(i & 1, i >> 1) - 0.5));
        sum += max(finite_or_zero(textureLod(radiance, pixel / picture_size, 0.0)).rgb, 0.0) / 4.0;
    }
    vec2 margins = min(centre, picture_size - centre) / picture_size;
    float inside = is_wide ? 1.0 : smoothstep(0.0, EDGE_FADE, min(margins.x, margins.y));
    return inside * channel_gains * sum * PI * square(SUN_RADIUS);
}

// For each steradian, at a chord from the sun.
float point_spread(vec3 apart) {
    vec2 around = direction_of((apart * camera_to_world).xy);
    float turn = atan(around.y, around.x), squared = dot(apart, apart);
    float rays = dot(cos(RAY_COUNTS * turn + vec3(0.0, 1.0, 2.0)), RAY_CONTRASTS);
    rays *= squared / (squared + square(3.0 * CORE_ANGLE));
    float fall_off = exp(-sqrt(squared) / WIDEST_ANGLE) / (squared + square(CORE_ANGLE));
    return SCATTERED_SHARE / TAU * (1.0 + rays) * fall_off;
}

void main() {
    vec2 place = gl_FragCoord.xy / vec2(target_size);
    vec3 wide_ray = lens_to_world * textureLod(lens_rays, place, 0.0).xyz + 1e-9;
    vec3 ray = normalize(is_wide ? wide_ray : ray_through(place * picture_size));
    vec3 light = point_spread(ray - sun_direction) * exposed_irradiance();
    glare = vec4(min(light / BLOOM_SHARE, 1e4), 0.0);
}

// A quad for each speck. A near one is out of focus, and so wider and fainter.

#include "core/point_light.glsl"
#include "lib/quad.glsl"
#include "lib/random.glsl"
#include "water/water_volume.glsl"

#pragma from ocean.render.water.shading import BOX_M

uniform vec3 box_offset;  // How far the water has slid past the camera, in boxes.
uniform float sway_turns;

out vec2 in_speck;  // From -1 to 1.
flat out float speck_depth;
flat out vec4 light;  // Premultiplied by its opacity.

const vec2 RADII_M = vec2(0.0008, 0.003);
const float APERTURE_M = 0.002;  // Its radius.
const float SWAY_M = 0.06;
const vec3 SPECK_ALBEDO = vec3(0.22, 0.75, 0.7);  // As the water around them lights them.
const float FAINTEST = 0.004;
const vec4 OUT_OF_VIEW = vec4(2.0, 2.0, 0.0, 1.0);

void main() {
    uvec3 key = uvec3(gl_VertexID / 6, 0, 0);
    vec3 start = random3(key);
    vec3 variety = random3(~key);
    vec3 offset = (fract(start + box_offset) - 0.5) * BOX_M;
    offset.xy += SWAY_M * phasor(sway_turns + 0.25 * variety.y);
    vec3 position = offset + vec3(0.0, camera_height, 0.0);
    float range = max(length(offset), 1e-3);

    float radius = mix(RADII_M.x, RADII_M.y, pow(variety.x, 5.0)) * focal_length / range;
    float drawn = max(length(vec2(radius, APERTURE_M * focal_length / range)), 2.0 * DOT_PIXELS);
    float opacity = square(radius / drawn) * smoothstep(0.2, 0.9, range);
    opacity *= (1.0 - smoothstep(0.35, 0.48, range / BOX_M)) * exp(-water_extinction.g * range);
    float toward_sun = 0.4 + PI * henyey_greenstein(dot(offset / range, sun_under_water), 0.5);
    vec3 daylight = (sky_irradiance + toward_sun * sunlight_entering()) / PI;
    vec3 dimming = exp(-water_absorption * (range + max(-position.y, 0.0)));
    light = opacity * vec4(SPECK_ALBEDO * daylight * dimming, 1.0);

    vec4 clip = project(position);
    speck_depth = clip.w;
    in_speck = 2.0 * quad_corner(gl_VertexID % 6) - 1.0;
    bool is_shown = clip.w > 0.0 && opacity > FAINTEST;
    gl_Position = is_shown ? moved_by_pixels(clip, drawn * in_speck) : OUT_OF_VIEW;
}

// Where the surface meets the lens, water climbs the glass as a rounded bead. That is a lens of its
// own, which squeezes a wide view into a narrow band. Above it, a draining film wavers the picture.

#include "core/light.glsl"
#include "core/noise.glsl"
#include "core/waterline.glsl"
#include "lib/random.glsl"

const float MENISCUS_WIDTH = 0.018;  // Of the picture's height.
const float BEAD_REFRACTION = 1.05;   // How far it looks aside at its edges, in its widths.
const float FILM_WIDTHS = 5.0;
const float FILM_REFRACTION = 0.22;
const float UNEVENNESS = 0.22;
const float STEP_PIXELS = 1.5;
const float BEAD_CHANCE = 0.4;
const float GLEAM_PLACE = -0.6;  // In its widths, down from the waterline.

// Bubbles cling to the glass under the line, and drops above it. Each is a small lens too: this is
// the place on one, from -1 to 1, and in z its cover. `place` is in the meniscus's widths.
vec3 bead_on_glass(vec2 place) {
    vec3 random = random3(uvec3(ivec2(floor(place)) + 1024, 0));
    float radius = 0.1 + 0.25 * square(random.x);
    vec2 on_bead = (fract(place) - mix(vec2(radius), vec2(1.0 - radius), random.yz)) / radius;
    float chance = BEAD_CHANCE * exp(-0.6 * abs(floor(place.y) + 0.5));
    float is_there = step(fract(37.0 * random.x), chance);
    return vec3(on_bead, is_there * (1.0 - smoothstep(0.7, 1.0, length(on_bead))));
}

// The bead would magnify the waterline's steps, so near it the two sides are mixed anew.
vec3 with_smooth_waterline(sampler2D picture, vec2 pixel, float under) {
    vec2 rows = pixel.y + step(abs(under), STEP_PIXELS) * (STEP_PIXELS * vec2(-1.0, 1.0) - under);
    vec4 above = textureLod(picture, vec2(pixel.x, rows.x) / picture_size, 0.0);
    vec4 below = textureLod(picture, vec2(pixel.x, rows.y) / picture_size, 0.0);
    return finite_or_zero(mix(above, below, smoothstep(-STEP_PIXELS, STEP_PIXELS, under))).rgb;
}

vec3 through_meniscus(sampler2D picture) {
    float width = MENISCUS_WIDTH * picture_size.y;
    float level = pixels_under(gl_FragCoord.xy) / width;
    vec2 on_glass = gl_FragCoord.xy * vec2(pixel_width, 1.0) / picture_size.y;
    vec4 wetting = noise_at(vec2(0.14 * on_glass.x, 0.012 * level), 0.006);
    float across = level / max(1.0 + UNEVENNESS * wetting.x, 0.4) + 0.5 * UNEVENNESS * wetting.w;

    float bead = 1.0 - smoothstep(0.5, 1.0, abs(across));
    float film = smoothstep(-FILM_WIDTHS, -1.0, across + 0.8 * wetting.w) * step(across, 0.0);
    vec2 shift = FILM_REFRACTION * film * wetting.yz;
    vec3 drop = bead_on_glass(vec2(on_glass.x / MENISCUS_WIDTH, clamp(level, -99.0, 99.0)));
    shift -= 1.5 * drop.z * drop.xy;
    shift.y -= bead * BEAD_REFRACTION * (across + 0.3) * abs(across);
    float under = width * (level + shift.y);
    vec3 light = with_smooth_waterline(picture, gl_FragCoord.xy + width * shift, under);

    float gleam = exp(-40.0 * square(across - GLEAM_PLACE)) * saturate(0.3 + 0.45 * wetting.y);
    gleam += drop.z * square(saturate(-drop.y));
    float shade = 1.0 - 0.1 * bead * smoothstep(-0.4, 0.7, across);
    shade -= 0.25 * drop.z * dot(drop.xy, drop.xy);
    return shade * light + gleam * (sky_irradiance / PI + 0.03 * sun_irradiance);
}

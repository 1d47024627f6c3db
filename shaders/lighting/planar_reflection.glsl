// Land and objects reflected in the water, read from the reflection pass's picture of them: see
// ocean/render/lighting/planar_reflection.py.

#include "core/view.glsl"
#include "lib/math.glsl"
#include "surface/slopes.glsl"

#pragma switch(HAS_REFLECTION)

uniform sampler2D reflection_nearness;  // See lighting/reflection_depth.frag.
uniform sampler2D reflection_radiance;  // Premultiplied by its cover.
uniform vec2 reflection_scale;          // From the view to the reflection, about their centres.

// Stands in for `share_beyond` where a level sea would reflect only sky, which has no distance.
const float UNKNOWN_SHARE = 0.5;
// A solid fades out as the water goes from 1.1 to 1.3 times as far off: a slope, and an offset.
const vec2 IN_FRONT = vec2(5.0, 6.5);

vec2 reflection_coordinates(vec2 pixel) {
    return 0.5 + (pixel / picture_size - 0.5) * reflection_scale;
}

vec2 nearness_at(vec2 place) {
#if QUALITY >= QUALITY_LEVEL_HIGH
    return textureLod(reflection_nearness, place, 0.0).xy;
#else
    vec2 texel = clamp(place, 0.0, 0.9999) * vec2(textureSize(reflection_nearness, 0));
    return texelFetch(reflection_nearness, ivec2(texel), 0).xy;
#endif
}

// Where a set of facets looks.
struct ReflectionCone {
    float column;  // Of the environment map.
    float depth;   // Of the water, along the view axis.
    float beyond;  // See `share_beyond`.
    float blur;    // rad
};

// The share of the whole path of light that lies beyond the water. Near a wall's foot it is 0, and
// no wave can move the reflection.
float share_beyond(float water_depth) {
#if HAS_REFLECTION
    vec2 nearness = nearness_at(reflection_coordinates(gl_FragCoord.xy));
    return max(mix(UNKNOWN_SHARE, 1.0, nearness.y) - water_depth * nearness.x, 0.0);
#else
    return UNKNOWN_SHARE;
#endif
}

// `blur` is a share of the picture's height. Waves blur far more up and down than sideways.
vec4 blurred_solids(vec2 place, float blur) {
    float level = log2(blur * float(textureSize(reflection_radiance, 0).y) + 1e-6);
#if QUALITY >= QUALITY_LEVEL_HIGH
    vec2 offset = vec2(0.0, 0.8 * blur);
    vec4 sum = textureLod(reflection_radiance, place, level - 1.0);
    sum += textureLod(reflection_radiance, place + offset, level - 0.7);
    return finite_or_zero(sum + textureLod(reflection_radiance, place - offset, level - 0.7)) / 3.0;
#else
    return finite_or_zero(textureLod(reflection_radiance, place, level));
#endif
}

// What stands along a reflected ray, over the sky beyond it.
vec3 with_solids(vec3 sky, vec3 ray, vec3 reflected, ReflectionCone cone) {
#if HAS_REFLECTION
    reflected.y = -abs(reflected.y);
    vec3 seen = mix(ray, reflected, cone.beyond) * camera_to_world;
    vec2 place = reflection_coordinates(principal_point + to_pixels(seen.xy / max(seen.z, 0.05)));
    vec4 solid = blurred_solids(place, cone.blur * cone.beyond * focal_length / picture_size.y);
    // Water cannot reflect what stands between it and the camera.
    float nearer = cone.depth * nearness_at(place).x;
    solid *= saturate(IN_FRONT.y - IN_FRONT.x * nearer) * smoothstep(-0.25, 0.0, place.y);
    return solid.rgb + (1.0 - solid.a) * sky;
#else
    return sky;
#endif
}

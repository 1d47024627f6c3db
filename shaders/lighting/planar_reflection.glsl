// Land and objects reflected in the water, read from the reflection pass's picture of them: see
// ocean/render/lighting/planar_reflection.py.

#include "core/view.glsl"
#include "lib/math.glsl"

#pragma switch(HAS_REFLECTION)

uniform sampler2D reflection_gbuffer;
uniform sampler2D reflection_radiance;  // Premultiplied by its cover.
uniform vec2 reflection_scale;          // From the view to the reflection, about their centres.

// Stands in for `share_beyond` where a level sea would reflect only sky, which has no distance.
const float UNKNOWN_SHARE = 0.5;

vec2 reflection_coordinates(vec2 pixel) {
    return 0.5 + (pixel / picture_size - 0.5) * reflection_scale;
}

// The depth in the reflection's G-buffer, which is 0 where there is only sky.
float reflection_depth(vec2 place) {
    vec2 texel = clamp(place, 0.0, 0.9999) * vec2(textureSize(reflection_gbuffer, 0));
    return texelFetch(reflection_gbuffer, ivec2(texel), 0).z;
}

// Where a set of facets looks.
struct ReflectionCone {
    vec2 bearing;
    float depth;   // Of the water, along the view axis.
    float beyond;  // See `share_beyond`.
    float blur;    // rad
};

// The share of the whole path of light that lies beyond the water. Near a wall's foot it is 0, and
// no wave can move the reflection.
float share_beyond(float water_depth) {
#if HAS_REFLECTION
    float depth = reflection_depth(reflection_coordinates(gl_FragCoord.xy));
    return depth > 0.0 ? max(1.0 - water_depth / depth, 0.0) : UNKNOWN_SHARE;
#else
    return UNKNOWN_SHARE;
#endif
}

// What stands along a reflected ray, over the sky beyond it.
vec3 with_solids(vec3 sky, vec3 ray, vec3 reflected, ReflectionCone cone) {
#if HAS_REFLECTION
    reflected.y = -abs(reflected.y);
    vec3 seen = mix(ray, reflected, cone.beyond) * camera_to_world;
    vec2 place = reflection_coordinates(principal_point + to_pixels(seen.xy / max(seen.z, 0.05)));
    float texels_a_pixel = float(textureSize(reflection_radiance, 0).y) / picture_size.y;
    float texels = cone.blur * cone.beyond * focal_length * texels_a_pixel;
    vec4 solid = finite_or_zero(textureLod(reflection_radiance, place, log2(texels + 1e-6)));
    // Water cannot reflect what stands between it and the camera.
    float depth = reflection_depth(place);
    bool is_in_front = depth > 0.0 && depth < 0.9 * cone.depth;
    solid *= float(!is_in_front) * smoothstep(-0.25, 0.0, place.y);
    return solid.rgb + (1.0 - solid.a) * sky;
#else
    return sky;
#endif
}

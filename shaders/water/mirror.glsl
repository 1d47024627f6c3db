// Land and objects in the water, from the picture that ocean/render/mirror.py makes of them.

#include "lib/view.glsl"

#pragma switch(HAS_MIRROR)

uniform sampler2D mirror_hits;
uniform sampler2D mirror_light;  // Premultiplied by its cover.
uniform vec2 mirror_stretch;     // From this picture to that one, about their centres.

// A sky's light is no guide to the distance of what a tilted facet might show.
const float UNKNOWN_SHARE = 0.5;

vec2 mirror_place(vec2 pixel) {
    return 0.5 + (pixel / picture_size - 0.5) * mirror_stretch;
}

// 0 where there is only sky.
float mirrored_depth(vec2 place) {
    vec2 texel = clamp(place, 0.0, 0.9999) * vec2(textureSize(mirror_hits, 0));
    return texelFetch(mirror_hits, ivec2(texel), 0).z;
}

// Where a set of facets looks.
struct Outlook {
    vec2 bearing;
    float depth;   // Of the water, along the view axis.
    float beyond;  // See `share_beyond`.
    float blur;    // rad
};

// The share of the whole path of light that lies beyond the water. Near a wall's foot it is 0, and
// no wave can move the reflection.
float share_beyond(float water_depth) {
#if HAS_MIRROR
    float depth = mirrored_depth(mirror_place(gl_FragCoord.xy));
    return depth > 0.0 ? max(1.0 - water_depth / depth, 0.0) : UNKNOWN_SHARE;
#else
    return UNKNOWN_SHARE;
#endif
}

// What stands along a reflected ray, over the sky beyond it.
vec3 with_solids(vec3 sky, vec3 ray, vec3 reflected, Outlook outlook) {
#if HAS_MIRROR
    reflected.y = -abs(reflected.y);
    vec3 seen = mix(ray, reflected, outlook.beyond) * camera_to_world;
    vec2 place = mirror_place(principal_point + to_pixels(seen.xy / max(seen.z, 0.05)));
    float texels_a_pixel = float(textureSize(mirror_light, 0).y) / picture_size.y;
    float texels = outlook.blur * outlook.beyond * focal_length * texels_a_pixel;
    vec4 solid = textureLod(mirror_light, place, log2(texels + 1e-6));
    // Water cannot mirror what stands between it and the camera.
    float depth = mirrored_depth(place);
    bool is_in_front = depth > 0.0 && depth < 0.9 * outlook.depth;
    solid *= float(!is_in_front) * smoothstep(-0.25, 0.0, place.y);
    return solid.rgb + (1.0 - solid.a) * sky;
#else
    return sky;
#endif
}

// The water that this fragment sees, from what the surface stage recorded.

#include "lib/view.glsl"
#include "surface/hit.glsl"
#include "water/gusts.glsl"
#include "waves/slopes.glsl"

uniform sampler2D surface_hits;
uniform float filter_pixels;
uniform float sqrt_pixel_width;

struct WaterSample {
    vec3 ray;          // A unit vector from the camera.
    float range;       // m
    vec3 position;
    vec2 rest;
    float log2_pixel;  // Of the size in metres of a square as large as what the pixel covers.
    float depth;       // Of the still sea there.
    Slopes slopes;
};

WaterSample sample_water() {
    WaterHit hit = water_hit(texelFetch(surface_hits, ivec2(gl_FragCoord.xy), 0));
    vec3 ray = ray_through(gl_FragCoord.xy);
    float across = hit.depth / focal_length * sqrt_pixel_width;
    float along = max(hit.stretch, across);
    vec2 axis = direction_of(ray.xz);
    vec2 log2_spans = log2(filter_pixels * vec2(along, across));
    Footprint footprint = Footprint(
        hit.rest, axis, filter_pixels * along, filter_pixels * across, log2_spans.x, log2_spans.y
    );

    WaterSample water;
    water.ray = normalize(ray);
    water.range = hit.depth * length(ray);
    water.position = vec3(0.0, camera_height, 0.0) + hit.depth * ray;
    water.rest = hit.rest;
    water.log2_pixel = (log2_spans.x + log2_spans.y) / 2.0;
    water.depth = still_depth(hit.rest);
    water.slopes = wave_slopes(footprint, water.depth, gust_at(hit.rest, water.log2_pixel));
    return water;
}

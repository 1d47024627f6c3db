// The water that this fragment sees, read from the G-buffer.

#include "core/gbuffer.glsl"
#include "core/view.glsl"
#include "core/wake_map.glsl"
#include "surface/slopes.glsl"
#include "water/gusts.glsl"

struct WaterSample {
    vec3 ray;          // A unit vector from the camera.
    float range;       // m
    vec3 position;
    vec2 rest;
    float log2_pixel;  // Of the size in metres of a square as large as what the pixel covers.
    Shoal shoal;
    float gust;        // A factor on the finest ripples.
    float churn;       // By hulls: 1 for white water.
    Slopes slopes;
};

// See `wave_slopes` for what `is_lit` adds.
WaterSample sample_water(bool is_lit) {
    WaterTexel seen = water_texel(gbuffer_at(gl_FragCoord.xy));
    vec3 ray = ray_through(gl_FragCoord.xy);
    float across = seen.depth / focal_length * sqrt_pixel_width;
    float along = max(seen.stretch, across);
    vec2 axis = direction_of(ray.xz);
    vec2 log2_spans = log2(filter_pixels * vec2(along, across));
    Footprint footprint = Footprint(
        seen.rest, axis, filter_pixels * along, filter_pixels * across, log2_spans.x, log2_spans.y
    );

    WaterSample water;
    water.ray = normalize(ray);
    water.range = seen.depth * length(ray);
    water.position = off_globe(vec3(0.0, camera_height, 0.0) + seen.depth * ray);
    water.rest = seen.rest;
    water.log2_pixel = (log2_spans.x + log2_spans.y) / 2.0;
    water.shoal = shoal_at(seen.rest);
    vec3 wake = wake_at(seen.rest);
    // Turbulence smooths the ripples, which is why a wake shows for so long.
    water.gust = gust_at(seen.rest, water.log2_pixel) * max(1.0 - 3.0 * wake.z, 0.35);
    water.slopes = wave_slopes(footprint, water.shoal, water.gust, is_lit);
    vec2 tilt = wake.xy + globe_slope(seen.rest);
    water.slopes.mean += tilt;
    water.slopes.regular += tilt;
    water.churn = wake.z;
    return water;
}

// The water that this fragment sees, from what the surface stage recorded.

#include "lib/view.glsl"
#include "surface/hit.glsl"
#include "waves/slopes.glsl"

uniform sampler2D surface_hits;
uniform float filter_pixels;

struct WaterSample {
    vec3 ray;     // A unit vector from the camera.
    float range;  // m
    vec2 rest;
    float pixel;  // The size in metres of a square as large as what the pixel covers.
    Slopes slopes;
};

WaterSample sample_water() {
    WaterHit hit = water_hit(texelFetch(surface_hits, ivec2(gl_FragCoord.xy), 0));
    vec3 ray = ray_through(gl_FragCoord.xy);
    float across = hit.depth / focal_length;
    float along = max(hit.stretch, across);
    vec2 axis = direction_of(ray.xz);
    Footprint footprint = Footprint(hit.rest, axis, filter_pixels * along, filter_pixels * across);

    WaterSample water;
    water.ray = normalize(ray);
    water.range = hit.depth * length(ray);
    water.rest = hit.rest;
    water.pixel = sqrt(along * across);
    water.slopes = wave_slopes(footprint);
    return water;
}

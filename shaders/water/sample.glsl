// The water that this fragment sees, from what the surface stage recorded.

#include "lib/view.glsl"
#include "surface/hit.glsl"
#include "waves/slopes.glsl"

uniform sampler2D surface_hits;
uniform float filter_pixels;

struct WaterSample {
    vec3 ray;     // A unit vector from the camera.
    float range;  // m
    Slopes slopes;
    bool from_below;
};

WaterSample sample_water() {
    Hit hit = unpack_hit(texelFetch(surface_hits, ivec2(gl_FragCoord.xy), 0));
    vec3 ray = ray_through(gl_FragCoord.xy);
    float across = filter_pixels * hit.depth / focal_length;
    float along = max(filter_pixels * hit.stretch, across);
    Footprint footprint = Footprint(hit.rest, direction_of(ray.xz), along, across);
    return WaterSample(normalize(ray), hit.depth * length(ray), wave_slopes(footprint), hit.from_below);
}

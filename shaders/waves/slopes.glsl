// The slope of the waves within one pixel: its mean, which tilts the normal, and its covariance,
// which is the roughness (Bruneton, Neyret and Holzschuch 2010).

#include "lib/maths.glsl"
#include "waves/waves.glsl"

uniform vec3 fine_slope_covariance;  // Of the ripples too small for any cascade.
uniform float filter_taps;

// The patch of sea that a sample covers. At a grazing angle it is far longer than it is wide.
struct Footprint {
    vec2 centre;  // A rest position.
    vec2 axis;    // The unit vector along it.
    float along;
    float across;
};

struct Slopes {
    vec2 mean;         // By rest position, until `wave_slopes` is done with it.
    float divergence;  // Negative where crests squeeze the surface together.
    vec3 covariance;
};

// A crest squeezed further than this is about to fold, and its slope would be infinite.
const float LEAST_STRETCH = 0.1;

void add_train(inout Slopes slopes, Train train, Footprint footprint) {
    vec2 heading = train.cycles_per_metre * train.wavelength;
    float spacing = max(footprint.across, footprint.along * abs(dot(heading, footprint.axis)));
    float weight = train_weight(train, spacing);
    vec2 wave = phasor(dot(train.cycles_per_metre, footprint.centre) + train.phase);
    vec2 steepest = TAU * train.amplitude * train.cycles_per_metre;
    slopes.mean -= weight * wave.y * steepest;
    slopes.divergence -= weight * wave.x * TAU * train.orbit / train.wavelength;
    float lost = 1.0 - square(weight);
    slopes.covariance += lost / 2.0 * vec3(steepest * steepest, steepest.x * steepest.y);
}

// Averages a few reads along the footprint. Hardware anisotropic filtering would do the same,
// but is a thousand times slower on a software driver.
vec3 sample_along(Footprint footprint, int index, float log2_width) {
    Cascade cascade = cascades[index];
    float level = max(mip_level(cascade, log2_width), 0.0);
    vec2 span = tile_offset(cascade, footprint.axis * footprint.along);
    float texels = length(span) * TILE_SAMPLES * exp2(-level);
    float taps = clamp(ceil(texels - 0.5), 1.0, filter_taps);
    // The reads close up as the footprint shrinks to a texel, so losing one leaves no seam.
    vec2 stride = span * saturate(texels - 1.5) / taps;
    vec2 coordinates = tile_coordinates(cascade, footprint.centre) - stride * (taps - 1.0) / 2.0;
    vec3 sum = vec3(0.0);
    for (float tap = 0.0; tap < taps; tap++) {
        sum += textureLod(tiles, vec3(coordinates + tap * stride, index), level).xyz;
    }
    return sum / taps;
}

// The share of a cascade's slope variance that filtering takes out. It is spread about evenly
// over three octaves, and half of a wave is lost at some three and a half samples a wavelength.
float lost_share(Cascade cascade, float log2_spacing) {
    const float HALF_LOST_OCTAVES = 1.8;
    const float RAMP_OCTAVES = 2.4;
    float octaves = log2_spacing + HALF_LOST_OCTAVES - cascade.log2_typical;
    return smoothstep(-RAMP_OCTAVES, RAMP_OCTAVES, octaves);
}

void add_cascades(inout Slopes slopes, Footprint footprint) {
    float log2_width = log2(max(footprint.across, footprint.along / filter_taps));
    // Waves of most directions are averaged out along the footprint, and a few only across it.
    float log2_spacing = mix(log2_width, log2(footprint.along), 0.5);
    for (int i = 0; i < sloped_cascades; i++) {
        float weight = cascade_weight(cascades[i], log2_spacing);
        if (weight <= 0.0) {
            break;
        }
        vec3 filtered = weight * sample_along(footprint, i, log2_width);
        slopes.mean += filtered.xy;
        slopes.divergence += filtered.z;
    }
    for (int i = 0; i < cascade_count; i++) {
        slopes.covariance += lost_share(cascades[i], log2_spacing) * cascades[i].slope_covariance;
    }
}

Slopes wave_slopes(Footprint footprint) {
    Slopes slopes = Slopes(vec2(0.0), 0.0, fine_slope_covariance);
#if HAS_TRAINS
    for (int i = 0; i < train_count; i++) {
        add_train(slopes, trains[i], footprint);
    }
#endif
#if HAS_CASCADES
    add_cascades(slopes, footprint);
#endif
    // Squeezing steepens a slope. This is exact for waves that all travel one way.
    slopes.mean /= max(1.0 + slopes.divergence, LEAST_STRETCH);
    return slopes;
}

vec3 normal_of(vec2 slope) {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

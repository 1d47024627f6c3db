// The light that a place in a cumulus scatters toward the eye. Each order of scattering is dimmed
// less and spread wider than the last (Wrenninge, Kulla and Lundqvist 2013). The numbers are fitted
// to path-traced clouds, and tests/benchmarks/path_traced.py checks them. Lengths are in the
// slab's thickness.

#include "core/light.glsl"
#include "sky/cloud_density.glsl"

uniform int sun_steps;

const float NEAREST_SUN_STEP = 0.02;
const float SUN_REACH = 2.6;
const float STEP_SOFTENING = 0.12;  // An edge is spread over this share of a step,
const float SOFTENED_INSIDE = 1.9;  // and moved outward by this many such spreads.
const float FITTED_DEPTH = 110.0;  // In a denser cloud, light diffuses less far.
const float FACING_REACH = 0.79;
const float FACING_CONE = 6.4;  // Its width, over its length.
const float FACING_FLOOR = 0.12;

// Each order's strength, its asymmetry, and its extinction against the beam's. The asymmetry of the
// last two is the log of their gain for a unit of cosine.
const vec3 FIRST_ORDER = vec3(1.0, 0.85, 0.4);
const vec3 FEW_ORDERS = vec3(0.48, 0.52, 0.086);
const vec3 THROUGH_BODY = vec3(0.029, 1.2, 0.041);
const vec3 OFF_SUNLIT_SIDE = vec3(2.0, 0.31, 0.044);
const float LEAKING_DEPTH = 42.0;
const float HIGH_SUN_GAIN = 1.5;

const float BULK_DEPTH = 38.0;  // The optical depth at which a cloud holds half of what it can.
const float DEEPEST_BULK = 70.0;  // Past this, its sunlit side is as white as it can be.
const float BULK_WIDTH = 0.53;
// A cloud's size is from its mean top over that width, its top here, and the place's height.
const vec3 SIZE_SHARES = vec3(0.27, 0.25, 0.48);
const float WIDE_TOP_OFFSET = 0.063;
// Light gathers in hollows of about this width and depth, and escapes from what juts out.
const float HOLLOW_WIDTH = 0.077;
const float HOLLOW_DEPTH = 0.034;
const float HOLLOW_GAIN = 0.47;
const float TOP_HEIGHT = 0.53;
const float TOP_ESCAPE = 0.69;  // The share that has leaked away by that height.
const vec2 SKY_SHARES = vec2(0.68, 0.83);  // At the base, and at that height.
// For each thickness of cloud overhead: how the sun's light falls off, and the sky's, and how soon
// a place counts as under the cloud.
const vec3 OVERHEAD_FALL_OFFS = vec3(0.22, 1.6, 4.5);
const float LUMP_GAIN = 3.0;

// The optical depth toward the sun, and how open a wide cone about it is, from 0 to 1. `error` is
// how much deeper in the cloud the place is than the ray's steps made it seem.
vec2 depth_and_facing(vec3 place, float error, float log2_blur) {
    vec3 stride = cloud_stride(sun_direction) * cloud_thickness;
    float growth = pow(SUN_REACH / NEAREST_SUN_STEP + 1.0, 1.0 / float(sun_steps));
    float span = NEAREST_SUN_STEP * (growth - 1.0);
    float reach = FACING_REACH * square(min(FITTED_DEPTH / cloud_optical_depth, 1.0));
    float travelled = 0.0;
    vec3 sums = vec3(0.0);
    int left = sun_steps;
    do {
        float range = travelled + 0.4 * span;
        float blur = max(log2_blur, log2(span * tiles_thick()) - 3.0);
        Within cloud = cloud_at(place + stride * range, blur);
        float inside = cloud.inside - error / (1.0 + range / NEAREST_SUN_STEP);
        float softening = STEP_SOFTENING * span;
        float edge = edge_of(cloud) + softening;
        sums.x += span * saturate((inside + SOFTENED_INSIDE * softening) / edge);
        float open = saturate(0.5 - inside / (FACING_CONE * range));
        sums.yz += span / square(reach + range) * vec2(open, 1.0);
        travelled += span;
        span *= growth;
    } while (--left > 0);
    return vec2(cloud_optical_depth * sums.x, sums.y / sums.z);
}

float low_order(vec3 order, float cosine, float depth) {
    return order.x * henyey_greenstein(cosine, order.y) * exp(-order.z * depth);
}

// Light that has been scattered many times diffuses, so it dims only as one over the depth,
// until it has gone so far that it leaks out at the sides.
float diffused(vec3 order, float cosine, float depth) {
    float dimming = 1.0 + order.z * depth + square(depth / LEAKING_DEPTH);
    return order.x * exp(order.y * cosine) / dimming;
}

// From 0 for a wisp, which light passes through, to 1 for a cloud that is large enough to trap it.
float bulk_at(vec3 place, Column column, float log2_blur) {
    Column around = column_at(place, max(log2_blur, log2(BULK_WIDTH * tiles_thick())));
    vec3 sizes = vec3(top_of(around) + WIDE_TOP_OFFSET, top_of(column), place.z);
    float depth = min(cloud_optical_depth * dot(SIZE_SHARES, max(sizes, 1e-3)), DEEPEST_BULK);
    return depth / (depth + BULK_DEPTH);
}

float body_light(float depth, float facing, float bulk, float cosine) {
    float through = (1.0 + HIGH_SUN_GAIN * sun_direction.y) * diffused(THROUGH_BODY, cosine, depth);
    float sunlit = square(facing) * (FACING_FLOOR + facing) * bulk * sqrt(bulk);
    return bulk * (through + sunlit * diffused(OFF_SUNLIT_SIDE, cosine, depth));
}

// It returns the radiance for a unit of the sun's irradiance, and for a unit of the sky's radiance.
// For an overcast, it also returns how tall the cloud is with its lumps, and how far under it the
// place is, from 0 to 1. `expected` is how far inside the ray's steps found the place to be.
vec4 cloud_scattering(vec3 place, float expected, float cosine, float log2_blur) {
    Column column = column_at(place, log2_blur);
    float inside = inside_column(column, place.z, billows_at(place, log2_blur));
    float log2_hollow = max(log2_blur, log2(HOLLOW_WIDTH * tiles_thick()));
    float in_hollow = inside_column(column, place.z, billows_at(place, log2_hollow));
    float upness = saturate(place.z / TOP_HEIGHT);
    float overhead = max(top_of(column) - place.z - column.sag, 0.0);
    vec3 open = 1.0 / (1.0 + OVERHEAD_FALL_OFFS * overhead);

    vec2 sunward = depth_and_facing(place, inside - expected, log2_blur);
    float sun = body_light(sunward.x, sunward.y, bulk_at(place, column, log2_blur), cosine);
    sun *= open.x * (1.0 - TOP_ESCAPE * upness);
    sun *= 1.0 + HOLLOW_GAIN * clamp(in_hollow / HOLLOW_DEPTH, -1.0, 1.0);
    sun += low_order(FIRST_ORDER, cosine, sunward.x) + low_order(FEW_ORDERS, cosine, sunward.x);
    float sky = open.y * mix(SKY_SHARES.x, SKY_SHARES.y, upness);
    return vec4(sun, sky, column.tall + LUMP_GAIN * (expected - in_hollow), 1.0 - square(open.z));
}

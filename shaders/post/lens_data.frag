// A face's G-buffer, normals or flow, as a lens bends them. Nothing is blended across an edge.

#include "core/gbuffer.glsl"
#include "post/lens_patch.glsl"

uniform bool has_depth;
uniform bool is_smooth;  // Whether it is a field that can be carried between texels.

out vec4 texel;

const float PLANAR_SHARE = 0.1;  // Three texels are on one plane if they bend by less than this.
const float NO_PLANE = 1e9;

vec4 texel_at(ivec2 cell) {
    return texelFetch(face, clamp(cell, ivec2(0), textureSize(face, 0) - 1), 0);
}

vec4 gentler_slope(ivec2 cell, ivec2 way) {
    vec4 before = texel_at(cell) - texel_at(cell - way);
    vec4 after = texel_at(cell + way) - texel_at(cell);
    return clamp(vec4(0.0), min(before, after), max(before, after));
}

// One over the depth, which changes evenly across the picture of a plane. It is 0 for the sky.
float nearness(ivec2 cell) {
    float depth = texel_at(cell).z;
    return depth > 0.0 ? 1.0 / depth : 0.0;
}

int class_at(ivec2 cell) {
    return material_class_of(texel_at(cell));
}

// The slope on the side that goes on as a plane, or else the gentler, so no edge beside it counts.
float slope_at(ivec2 cell, ivec2 way) {
    vec2 next = vec2(nearness(cell - way), nearness(cell + way));
    vec2 beyond = vec2(nearness(cell - 2 * way), nearness(cell + 2 * way));
    vec2 slopes = vec2(-1.0, 1.0) * (next - nearness(cell));
    vec2 bends = abs(vec2(-1.0, 1.0) * (beyond - next) - slopes);
    // Water in front and sky behind can line up with a small boat, as though all were one plane.
    ivec2 classes = ivec2(class_at(cell - way), class_at(cell + way));
    vec2 is_apart = vec2(notEqual(classes, ivec2(class_at(cell))));
    slopes *= 1.0 - is_apart.x * is_apart.y;
    bends += NO_PLANE * is_apart;
    float slope = bends.x < bends.y ? slopes.x : slopes.y;
    float gentler = clamp(0.0, min(slopes.x, slopes.y), max(slopes.x, slopes.y));
    return min(bends.x, bends.y) <= PLANAR_SHARE * abs(slope) ? slope : gentler;
}

void main() {
    LensPixel pixel = lens_pixel();
    if (pixel.depth_scale == 0.0) {
        discard;
    }
    ivec2 cell = ivec2(pixel.place);
    texel = texelFetch(face, cell, 0);
    if (has_depth) {
        // The depth is carried from the texel's centre to the pixel's own ray.
        vec2 slopes = vec2(slope_at(cell, ivec2(1, 0)), slope_at(cell, ivec2(0, 1)));
        float nearer = max(1.0 + texel.z * dot(slopes, fract(pixel.place) - 0.5), 0.25);
        texel.z *= pixel.depth_scale / nearer;
    }
    if (is_smooth) {
        mat2x4 slopes = mat2x4(gentler_slope(cell, ivec2(1, 0)), gentler_slope(cell, ivec2(0, 1)));
        texel += slopes * (fract(pixel.place) - 0.5);
    }
}

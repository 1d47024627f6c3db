// One patch of a lens's picture, and the face that it is taken from: see ocean/geometry/faces.py.

uniform sampler2D face;
uniform vec2 face_size;  // That the places are for. The face may have been shaded at fewer pixels.
uniform sampler2D places;
uniform ivec2 patch_corner;

struct LensPixel {
    vec2 place;  // In the face, as a gl_FragCoord.
    float share;
    float depth_scale;
};

LensPixel lens_pixel() {
    // A derivative at the patch's edge reads one pixel past it.
    ivec2 cell = clamp(ivec2(gl_FragCoord.xy) - patch_corner, ivec2(0), textureSize(places, 0) - 1);
    vec4 texel = texelFetch(places, cell, 0);
    return LensPixel(texel.xy, texel.z, texel.w);
}

vec4 linear_at(vec2 place) {
    return textureLod(face, place / face_size, 0.0);
}

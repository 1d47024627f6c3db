// A face's light, as a lens bends it.

#include "lib/math.glsl"
#include "post/lens_patch.glsl"

out vec4 light;

void main() {
    LensPixel pixel = lens_pixel();
    light = pixel.share * finite_or_zero(linear_at(pixel.place));
}

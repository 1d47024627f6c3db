// A sprite that is all mist. Blown spray covers so many pixels that it has this shorter shader.

#include "particles/sprite_fragment.glsl"

out vec4 radiance;

void main() {
    radiance = clearance() * saturate(mist_cover(jets_here())) * vec4(sunlit.rgb, 1.0);
}

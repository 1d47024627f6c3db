// A sprite that is all mist. Blown spray covers so many pixels that it has this shorter shader.

#include "particles/sprite_fragment.glsl"

out vec4 radiance;

const vec2 WISP_REPEATS = vec2(0.35, 1.1);  // The wind draws it out level.

void main() {
    radiance = clearance() * saturate(mist_cover(grain_here(WISP_REPEATS))) * vec4(sunlit.rgb, 1.0);
}

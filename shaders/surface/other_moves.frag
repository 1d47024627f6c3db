// Adds or takes away where the breakers and the formulas put each pixel's water.

#include "core/gbuffer.glsl"
#include "core/view.glsl"
#include "surface/breakers.glsl"
#include "surface/formula.glsl"

uniform float direction;  // 1 or -1.
uniform float cell_pixels;  // Breakers are as smooth as the grid draws them.

out vec4 move;

void main() {
    vec4 texel = gbuffer_at(gl_FragCoord.xy);
    bool is_water = material_class_of(texel) == MATERIAL_CLASS_WATER;
    vec2 rest = is_water ? texel.xy : vec2(0.0);
    float cell = max(cell_pixels * texel.z / focal_length, 1e-4);
    Shoal shoal = shoal_at(rest);
    vec3 place = breaker_displacement(shoal, cell);
    place.y += formulas_at(rest, cell / cell_pixels, shoal.depth).x;
    move = vec4(direction * place, 0.0);
}

// The ground lifts the water over it, which starts at rest.

#include "lattice/kernel.glsl"
#include "lib/fault.glsl"
#include "ripples/basin.glsl"

uniform sampler2D state;
uniform Fault fault;  // In cells, but for the uplift.

vec4 value_at(ivec2 cell) {
    vec2 place = vec2(cell) + 0.5;
#if WRAPS
    float side = float(lattice_side);
    place -= side * round((place - (fault[0].xy + fault[0].zw) / 2.0) / side);
#endif
    float rise = fetch(basin_cells, cell).x > 0.0 ? fault_rise(fault, place).x : 0.0;
    return texelFetch(state, cell, 0) + vec4(rise, rise, 0.0, 0.0);
}

// Floats each buoy on the drawn surface. Row 0 is its waterline's middle, and row 1 its mast's
// direction.

#include "lattice/kernel.glsl"
#include "lib/view.glsl"
#include "waves/displacement.glsl"

#pragma switch(BUOYS)

uniform vec2 buoy_places[max(BUOYS, 1)];  // Rest positions, so a buoy goes round with the water.
uniform float cell_angle;                 // The grid's cells as seen from the camera, in radians.

const float HULL_RADIUS = 1.25;
const int SOUNDINGS = 6;

vec4 value_at(ivec2 cell) {
    vec2 rest = buoy_places[cell.x];
    float cell_size = cell_angle * length(vec3(rest, camera_height));
    vec3 middle = vec3(0.0);
    vec3 along_x = vec3(0.0);
    vec3 along_z = vec3(0.0);
    for (int i = 0; i < SOUNDINGS; i++) {
        vec2 offset = HULL_RADIUS * phasor(float(i) / float(SOUNDINGS));
        vec3 water = vec3(offset.x, 0.0, offset.y) + wave_displacement(rest + offset, cell_size);
        middle += water / float(SOUNDINGS);
        along_x += water * offset.x;
        along_z += water * offset.y;
    }
    vec3 upward = cross(along_z, along_x);
    upward.y = abs(upward.y) + 1e-6;
    return vec4(cell.y == 0 ? middle + vec3(rest.x, 0.0, rest.y) : normalize(upward), 0.0);
}

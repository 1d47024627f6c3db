// The optical flow of water, land and objects, and of the deep.

#include "post/optical_flow.glsl"
#include "surface/moves.glsl"

uniform sampler2D body_moves;  // For each instance, the three rows of an affine map, less the unit.
uniform vec3 camera_shift;     // Its later x and z, and in y its later height.

out vec4 flow;

vec3 body_move(int instance, vec3 position) {
    mat3x4 rows;
    for (int i = 0; i < 3; i++) {
        rows[i] = texelFetch(body_moves, ivec2(i, instance), 0);
    }
    return vec4(position, 1.0) * rows;
}

void main() {
    vec4 texel = gbuffer_at(gl_FragCoord.xy);
    int material = material_class_of(texel);
    vec3 ray = ray_through(gl_FragCoord.xy), position = position_at(gl_FragCoord.xy, texel.z);
    bool is_water = material == MATERIAL_CLASS_WATER;
    vec3 by_water = water_move(water_texel(is_water ? texel : vec4(0.0)));
    vec3 by_body = body_move(material == MATERIAL_CLASS_OBJECT ? int(texel.y) : 0, position);
    position += is_water ? by_water : by_body;
    position.xz -= camera_shift.xz;
    vec3 toward = onto_globe(position) - vec3(0.0, camera_shift.y, 0.0);
    flow = flow_toward(material == MATERIAL_CLASS_SKY ? ray : toward);
}

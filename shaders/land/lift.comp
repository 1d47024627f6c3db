// An island's relief after the quakes so far.

#include "land/layer.glsl"
#include "lib/fault.glsl"

const int MAX_QUAKES = 32;

uniform sampler2DArray unshaken;
uniform Fault faults[MAX_QUAKES];
uniform int fault_count;

vec4 value_at(vec2 place) {
    vec3 rise = vec3(0.0);
    for (int i = 0; i < fault_count; i++) {
        rise += fault_rise(faults[i], (place - 0.5) * own_place.z);
    }
    // The tile's rim has to stay on the seabed.
    rise *= 1.0 - smoothstep(0.42, 0.49, distance(place, vec2(0.5)));
    return textureLod(unshaken, vec3(place, island), 0.0) + vec4(rise, 0.0);
}

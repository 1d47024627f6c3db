// One instant's share of the light that an open shutter gathers.

#include "lib/math.glsl"

uniform sampler2D radiance;
uniform float share;

out vec4 gathered;

void main() {
    gathered = share * finite_or_zero(texelFetch(radiance, ivec2(gl_FragCoord.xy), 0));
}

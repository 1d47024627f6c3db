// Lays the clouds over the sea and land, for a camera that has climbed into or above them.

#include "lib/view.glsl"
#include "sky/light.glsl"

uniform sampler2D cloud_view;

out vec4 cloud;

void main() {
    cloud = textureLod(cloud_view, gl_FragCoord.xy / picture_size, 0.0);
    cloud.rgb /= storage_gain;
}

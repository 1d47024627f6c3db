// Lays clouds over what lies behind them.

#include "lib/view.glsl"
#include "sky/light.glsl"
#include "under/port.glsl"

uniform sampler2D cloud_view;
uniform sampler2D surface_hits;
uniform float nearest_cloud;  // m, along the view axis

out vec4 cloud;

void main() {
    cloud = textureLod(cloud_view, gl_FragCoord.xy / picture_size, 0.0);
    cloud.rgb /= storage_gain;
    float depth = texelFetch(surface_hits, ivec2(gl_FragCoord.xy), 0).z;
    bool is_hidden = depth > 0.0 && depth <= nearest_cloud;
    cloud = is_hidden || pixels_under(gl_FragCoord.xy) > 0.0 ? vec4(0.0, 0.0, 0.0, 1.0) : cloud;
}

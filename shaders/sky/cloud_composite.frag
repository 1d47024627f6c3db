// Lays clouds over what lies behind them.

#include "core/gbuffer.glsl"
#include "core/light.glsl"
#include "core/view.glsl"
#include "core/waterline.glsl"
#include "sky/cloud_view.glsl"

out vec4 cloud;

void main() {
    cloud = clouds_along(ray_through(gl_FragCoord.xy));
    cloud.rgb /= pre_exposure;
    float depth = gbuffer_at(gl_FragCoord.xy).z;
    bool is_hidden = depth > 0.0 && depth <= nearest_cloud;
    cloud = is_hidden || pixels_under(gl_FragCoord.xy) > 0.0 ? vec4(0.0, 0.0, 0.0, 1.0) : cloud;
}

// Adds one stretch of a wake to the wake map.

#include "core/noise.glsl"
#include "objects/lane.glsl"

uniform float cell_texels;  // The width of the sea's cells.
uniform float foam_amount;
uniform float eddy_time;    // The time, less a whole number of every lane's repeats.

in vec2 place;
flat in mat4 nodes;
flat in vec4 size;

layout(location = 0) out vec4 marks;
layout(location = 1) out vec4 height;

const float BREAKING_CHURN = 0.75;

// They stay with the water that the hull passed at one moment.
vec2 eddies_at(Hull hull, float across, float age) {
    float repeat_s = exp2(round(log2(clamp(12.0 * sqrt(hull.beam), 1.0, 256.0))));
    vec2 tile = vec2((eddy_time - age) / repeat_s, across / 14.0);
    return noise_at(tile, length(fwidth(tile)) / 2.0).xw;
}

void main() {
    Hull hull = Hull(size.x, size.y, size.z, size.w);
    float fore = dot(place - nodes[0].xy, nodes[0].zw);
    float aft = dot(place - nodes[2].xy, nodes[2].zw);
    float share = saturate(-fore / max(aft - fore, 1e-6));
    vec4 foot = mix(nodes[0], nodes[2], share);
    vec4 run = mix(nodes[1], nodes[3], share);
    float astern = run.x, speed = run.y, curvature = run.z, age = run.w;
    vec2 way = direction_of(foot.zw);
    vec2 starboard = vec2(-way.y, way.x);
    float aside = dot(place - foot.xy, starboard);

    mat2 texel = mat2(dFdx(place), dFdy(place));
    vec3 spacings = vec3(length(way * texel), length(starboard * texel), cell_texels);
    vec3 waves = kelvin_waves(hull, astern, abs(aside), speed, spacings);
    float kept = 1.0 - smoothstep(0.5, 0.85, aside * curvature);
    waves *= kept;

    // The first steep crests spill.
    float spilling = smoothstep(0.3, 1.0, length(waves.xy) / STEEPEST_WAKE) * step(0.0, waves.z);
    spilling *= BREAKING_CHURN * (1.0 - smoothstep(0.0, 1.5, astern / hull.span));
    vec2 eddies = eddies_at(hull, aside / lane_half_width(hull, astern), age);
    float churn = kept * lane_churn(hull, astern, abs(aside), speed, age, eddies);
    churn = max(churn, spilling * (1.0 + 0.2 * eddies.y));
    marks = vec4(waves.y * sign(aside) * starboard - waves.x * way, foam_amount * churn, 0.0);
    height = vec4(waves.z, 0.0, 0.0, 0.0);
}

// Where a fragment of the wake map lies against the path that a hull has come.

#include "objects/wake_extent.glsl"

uniform float foam_amount;

in vec2 place;
flat in mat4 nodes;
flat in vec4 size;

struct Abeam {
    Hull hull;
    vec2 way;
    vec2 starboard;
    float astern;
    float aside;
    float speed;
    float age;
    float kept;  // It falls to 0 toward the centre of a turn.
};

Abeam abeam_of_path() {
    float fore = dot(place - nodes[0].xy, nodes[0].zw);
    float aft = dot(place - nodes[2].xy, nodes[2].zw);
    float share = saturate(-fore / max(aft - fore, 1e-6));
    vec4 foot = mix(nodes[0], nodes[2], share);
    vec4 run = mix(nodes[1], nodes[3], share);
    vec2 way = direction_of(foot.zw);
    vec2 starboard = vec2(-way.y, way.x);
    float aside = dot(place - foot.xy, starboard);
    float kept = 1.0 - smoothstep(0.5, 0.85, aside * run.z);
    Hull hull = Hull(size.x, size.y, size.z, size.w);
    return Abeam(hull, way, starboard, run.x, aside, run.y, run.w, kept);
}

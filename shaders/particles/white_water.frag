// A sprite of white water. It is billows that shade each other, and frays into drops and mist.

#include "core/gbuffer.glsl"
#include "core/noise.glsl"
#include "lib/math.glsl"

in vec2 in_sprite;  // These are as particles/sprite_vertex.glsl has them.
in vec3 in_mass;
flat in vec3 depth_radius_solidity;
flat in vec4 sunlit;
flat in vec3 shaded;
flat in vec3 sun_seen;

out vec4 radiance;

const vec2 JET_REPEATS = vec2(2.0, 1.3);  // Against the billows. Jets stand upright.
const float BILLOW_SLOPE = 0.65;

// From 0 to 1: a sprite thins where it meets what is behind it.
float clearance() {
    float behind = gbuffer_at(gl_FragCoord.xy).z;
    float radii = (behind - depth_radius_solidity.x) / depth_radius_solidity.y;
    return behind == 0.0 ? 1.0 : saturate(0.5 + 0.8 * radii);
}

// From 0 in a hollow at its foot, to 1 on a billow that faces the sun.
float lit_share(vec4 billows, vec4 jets) {
    float open = saturate(0.2 + 0.62 * min(in_mass.z, 1.1) + 0.19 * billows.x + 0.04 * jets.x);
    vec2 tilt = vec2(0.0, 1.2 * in_mass.z) - BILLOW_SLOPE * (billows.yz + 0.25 * jets.yz);
    float facing = saturate(0.45 + 0.65 * dot(normalize(vec3(tilt, 1.0)), sun_seen));
    // Near its top it is thin, and the sun comes through from any side.
    return open * open * mix(facing, 1.0, saturate(0.1 + 0.4 * square(min(in_mass.z, 1.2))));
}

void main() {
    vec4 jets = texture(noise_tile, vec3(JET_REPEATS * in_mass.xy, NOISE_LAYER_FRACTAL));
    vec4 billows = texture(noise_tile, vec3(in_mass.xy + 0.005 * jets.xw, NOISE_LAYER_BILLOWS));
    float solidity = depth_radius_solidity.z;
    float body = saturate(1.0 - dot(in_sprite, in_sprite));
    float mist = sunlit.a * square(body) * max(0.8 + 0.4 * jets.w + 0.2 * jets.x, 0.0);
    float frayed = 0.16 * billows.x + 0.17 * jets.x + 0.17 * billows.w;
    float softness = 0.9 + 0.8 * saturate(in_mass.z - 0.4);
    float solid = smoothstep(0.2, softness, sunlit.a * body + frayed * saturate(4.0 * body));
    float cover = clearance() * saturate(mix(mist, solid + 0.2 * mist, solidity));
    float lit = mix(1.0, lit_share(billows, jets), solidity);
    radiance = cover * vec4(mix(shaded, sunlit.rgb, lit), 1.0);
}

// A sprite of white water. It is billows that shade each other, and frays into drops and mist.

#include "particles/sprite_fragment.glsl"

flat in vec3 shaded;
flat in vec3 sun_seen;

out vec4 radiance;

const vec2 JET_REPEATS = vec2(3.0, 1.7);  // Jets stand upright.
const float HEAP_REPEATS = 0.3;
const float BILLOW_SLOPE = 0.65;
const vec3 DEEPEST_HOLLOW = vec3(0.36, 0.52, 0.63);  // Of the light in the shade.
const float OPAQUE_RADIUS_M = 0.35;  // Light gets through smaller billows, into the hollows.

// From 0 in a hollow at its foot, to 1 on a billow at its top.
float openness(vec4 billows, vec4 jets) {
    vec4 heaps = texture(noise_tile, vec3(HEAP_REPEATS * in_mass.xy, NOISE_LAYER_BILLOWS));
    float rise = 0.62 * min(in_mass.z, 1.1);
    return saturate(0.12 + rise + 0.13 * billows.x + 0.07 * jets.x + 0.11 * heaps.x);
}

// A billow shades its own far side.
float sun_share(vec4 billows, vec4 jets) {
    vec2 tilt = vec2(0.0, 1.2 * in_mass.z) - BILLOW_SLOPE * (0.8 * billows.yz + 0.5 * jets.yz);
    float facing = saturate(0.35 + 0.8 * dot(normalize(vec3(tilt, 1.0)), sun_seen));
    // Near its top it is thin, and the sun comes through from any side.
    return mix(facing, 1.0, saturate(0.6 * square(square(min(in_mass.z, 1.15)))));
}

void main() {
    vec4 jets = grain_here(JET_REPEATS);
    vec4 billows = texture(noise_tile, vec3(in_mass.xy + 0.005 * jets.xw, NOISE_LAYER_BILLOWS));
    float solidity = depth_radius_solidity.z;
    float body = body_here();
    float mist = mist_cover(jets);
    float frayed = 0.14 * billows.x + 0.24 * jets.x + 0.2 * billows.w;
    float softness = 0.6 + 0.6 * saturate(in_mass.z - 0.4);
    frayed *= saturate(4.0 * body) * saturate(2.0 * sunlit.a);  // Or a faint one would pop.
    float solid = smoothstep(0.2, softness, sunlit.a * body + frayed);
    float cover = clearance() * saturate(mix(mist, solid + 0.2 * mist, solidity));
    float thinness = 0.4 * saturate(1.0 - depth_radius_solidity.y / OPAQUE_RADIUS_M);
    float open = mix(openness(billows, jets), 1.0, thinness);
    vec3 ambient = shaded * mix(DEEPEST_HOLLOW, vec3(1.0), saturate(1.5 * open - 0.1));
    float lit = smoothstep(0.38, 1.0, open) * sun_share(billows, jets);
    radiance = cover * vec4(mix(ambient, sunlit.rgb, mix(1.0, lit, solidity)), 1.0);
}

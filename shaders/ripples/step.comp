// One step of the coupled averaging solver:
//
//     next = h + keep * (h - previous) + gain * (mean4(h) - h)
//
// With keep = 0 and gain = 1 each point becomes the mean of its neighbours. With keep near 1 it
// overshoots, and makes waves. A neighbour behind a wall counts as level with the point itself.

#include "lattice/kernel.glsl"
#include "ripples/basin.glsl"

#pragma switch(ABSORBS)
#pragma switch(HAS_PADDLES)

const int MAX_PADDLES = 16;

// (h, previous, and the absorbing layer's memory of the faces to the east and south)
uniform sampler2D state;
uniform float keep;
uniform float gain;
uniform float settle;
uniform float rim_absorption;  // A step.
uniform float paddle_heights[MAX_PADDLES];

float mean_of(vec4 four) {
    return ((four.x + four.z) + (four.y + four.w)) / 4.0;
}

// Along x and z: none within the patch, and growing smoothly through the margin.
vec2 absorption_at(vec2 place) {
    vec2 beyond = max(float(margin) - min(place, float(lattice_side) - place), 0.0) / float(margin);
    return rim_absorption * beyond * beyond;
}

// The rule within a perfectly matched layer (Grote and Sim 2010), which rings of any length and
// angle enter with no echo. Plain damping sends back a fifth. Within the patch it changes nothing.
vec4 absorbed_step(ivec2 cell, vec4 own, mat4 around, vec4 rises) {
    vec2 here = absorption_at(vec2(cell) + 0.5);
    vec4 at_faces = vec4(absorption_at(vec2(cell + 1)), absorption_at(vec2(cell)));
    // All four are signed toward the neighbour, as the rises are.
    vec4 remembered = vec4(own.zw, -around[2].z, -around[3].w);
    remembered.zw *= vec2(greaterThan(cell, ivec2(0)));
    vec4 renewed = (1.0 - at_faces / 2.0) * remembered + keep * (here.yxyx - at_faces) * rises;
    renewed /= 1.0 + at_faces / 2.0;

    float inertia = (1.0 + keep) / 2.0;
    float drag = inertia * (here.x + here.y) / 2.0;
    float spring = (inertia * here.x * here.y + (1.0 - keep) * (here.x + here.y)) / 4.0;
    float change = (keep - drag + spring) * (own.x - own.y) - 4.0 * spring * own.x
                 + gain * mean_of(rises + (remembered + renewed) / 2.0);
    return vec4(own.x + change / (1.0 + drag + spring), own.x, renewed.xy);
}

vec4 value_at(ivec2 cell) {
    vec4 own = texelFetch(state, cell, 0);
    vec4 faces = texelFetch(basin_faces, cell, 0);
    mat4 around = neighbours(state, cell);
    vec4 rises = max(faces, 0.0) * (channel(around, 0) - own.x);
#if ABSORBS
    vec4 next = absorbed_step(cell, own, around, rises);
#else
    vec4 next = vec4(own.x + keep * (own.x - own.y) + gain * mean_of(rises), own.x, 0.0, 0.0);
#endif
    next *= settle;
#if HAS_PADDLES
    if (faces.x < 0.0) {
        next.x = paddle_heights[int(-faces.x) - 1];
    }
#endif
    return next;
}

// The patches of ripples, as the rest of the sea sees them. They ride on the wave layers, so
// they are read by rest position. ocean/render/ripple_surface.py does the same in NumPy.

#pragma switch(PATCHES)

#if PATCHES > 0
// (height, dh/dx, dh/dz, slope squared). Its mipmaps keep the roughness that they average out.
uniform sampler2D patch_surfaces[PATCHES];
// The patch coordinates under the camera, 1 / its size, and log2 of a cell's size.
uniform vec4 patch_places[PATCHES];
// 1 if it wraps; the sideways motion for a slope of 1; and the squeeze for a height of 1.
uniform vec3 patch_styles[PATCHES];

// Ripples die away over this share of a patch's side, so that its edge shows no seam.
const float EDGE_FADE = 0.05;

vec2 patch_coordinates(vec4 place, vec2 rest) {
    return place.xy + rest * place.z;
}

float patch_weight(vec3 style, vec2 coordinates) {
    vec2 inside = smoothstep(0.0, EDGE_FADE, 0.5 - abs(coordinates - 0.5));
    return max(inside.x * inside.y, style.x);
}
#endif

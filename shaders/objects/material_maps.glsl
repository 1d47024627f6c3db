// The pictures of a metallic-roughness material, as glTF has it. Its factors are in the vertices.

#pragma switch(HAS_MAPS)
#pragma switch(HAS_CUT_OUTS)
#pragma switch(HAS_WEAR)

uniform sampler2D colour_map;
uniform sampler2D normal_map;
uniform sampler2D roughness_map;  // With the metal in blue.
uniform sampler2D emission_map;
// For each map: 1 where it is mirrored along u, and along v; and which set of coordinates it uses.
uniform vec3 colour_layout;
uniform vec3 normal_layout;
uniform vec3 roughness_layout;
uniform vec3 emission_layout;
uniform float bumpiness;  // The normal map's scale, and 0 with none.
uniform float alpha_cutoff;

// The set of a fragment's two that a map uses.
vec2 chosen_uv(vec3 map_layout, vec4 uvs) {
    return mix(uvs.xy, uvs.zw, map_layout.z);
}

vec4 read_map(sampler2D map, vec3 map_layout, vec4 uvs) {
#if HAS_MAPS
    vec2 uv = chosen_uv(map_layout, uvs);
    return texture(map, mix(uv, 1.0 - abs(1.0 - mod(uv, 2.0)), map_layout.xy));
#else
    return vec4(1.0);
#endif
}

vec4 base_at(vec4 colour, vec4 uvs) {
    return colour * read_map(colour_map, colour_layout, uvs);
}

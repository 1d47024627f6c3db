// A metallic-roughness material, as glTF has it.

#pragma switch(HAS_MAPS)
#pragma switch(HAS_CUT_OUTS)
#pragma switch(HAS_GLOW)  // By a map.
#pragma switch(HAS_WEAR)

uniform sampler2D colour_map;
uniform sampler2D normal_map;
uniform sampler2D roughness_map;  // With the metal in blue.
uniform sampler2D emission_map;
uniform vec4 base_colour;
uniform vec3 emission;
uniform float roughness;
uniform float metallic;
uniform float bumpiness;    // The normal map's scale, and 0 with none.
uniform float alpha_cutoff;
uniform float paint_share;  // 1 where the object's own colour multiplies it.
uniform float translucency;
uniform float weathering;

vec4 read_map(sampler2D map, vec2 uv) {
#if HAS_MAPS
    return texture(map, uv);
#else
    return vec4(1.0);
#endif
}

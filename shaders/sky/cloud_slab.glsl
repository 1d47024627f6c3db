// The level slab of air that is being drawn: a layer of clouds, or one bank. The numbers of its
// form are explained in ocean/environment/cloud_kinds.py.

#include "core/tile_warp.glsl"

#pragma switch(IS_STRATIFORM)

uniform TileTransform cloud_transform;  // Lays the coverage map over the world.
uniform float log2_cloud_tile;          // Of its width in metres.
uniform float cloud_base;               // m
uniform float cloud_thickness;          // m
uniform vec4 cloud_patterns;
uniform float cloud_optical_depth;
uniform float cloud_steepness;
uniform float cloud_sag;
uniform float cloud_effort;
uniform vec3 billow_scale;              // From a place to the cube of billows.
uniform float billow_height;

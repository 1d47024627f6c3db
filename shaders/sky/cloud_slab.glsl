// The level slab of air that is being marched: the layer of clouds, or one bank.

#include "core/tile_warp.glsl"

uniform TileTransform cloud_transform;  // Lays `cloud_noise` over the world.
uniform float cloud_base;               // m
uniform float cloud_thickness;          // m

"""The ground, as the sea and its ripples feel it."""

import moderngl

from ocean.arrays import Floats
from ocean.gpu import Bindings


class Ground(Bindings, glsl="terrain/ground.glsl"):
    """With only its `seabed_depth`, it is a level bed."""

    seabed_depth: float
    HAS_ISLANDS: bool = False
    island_count: int = 0
    island_places: Floats | None = None
    heightmaps: moderngl.TextureArray | None = None
    height_shadow_maps: moderngl.TextureArray | None = None

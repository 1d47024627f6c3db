"""The ground, as the sea and its ripples feel it."""

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Bindings
from ocean.scene.landmarks import MAX_COASTS, MAX_ISLANDS

MAX_TILES = MAX_ISLANDS + MAX_COASTS


class Ground(Bindings, glsl=("terrain/ground.glsl", "terrain/site.glsl")):
    """With only its `seabed_depth`, it is a level bed."""

    seabed_depth: float
    HAS_LAND: bool = False
    tile_count: int = 0
    outer_tile_count: int = 0
    mainland_count: int = 0
    tile_places: Floats | None = None
    tile_steppedness: Floats | None = None
    heightmaps: moderngl.TextureArray | None = None
    ground_maps: moderngl.TextureArray | None = None
    HAS_PICTURES: bool = False
    aerial_pictures: moderngl.TextureArray | None = None
    land_patterns: moderngl.TextureArray | None = None


def range_to_tiles(ground: Ground) -> float:
    """From the origin to the nearest tile of land, in metres."""
    if ground.tile_places is None:
        return np.inf
    if ground.mainland_count:
        return 0.0
    places = ground.tile_places[: ground.tile_count]
    beside = np.maximum(np.abs(places[:, :2]) - places[:, 2:3] / 2, 0)
    return float(np.linalg.norm(beside, axis=1).min())


def highest_summit(ground: Ground) -> float:
    """In metres."""
    return 0.0 if ground.tile_places is None else float(ground.tile_places[:, 3].max())

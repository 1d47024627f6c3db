"""Lays a pattern on the water along the wind."""

from ocean.arrays import Floats
from ocean.waves.physics import towards
from ocean.waves.warp import TileTransform, tile_transform
from ocean.waves.wind import Breeze

_STRAIN = 0.1


def ramp(value: float, start: float, end: float) -> float:
    """0 up to `start`, and 1 from `end` on."""
    return min(max((value - start) / (end - start), 0), 1)


def downwind_transform(
    wind: Breeze, tile: tuple[float, float], origin: Floats, seconds_blown: float
) -> TileTransform:
    """For a tile of that length and width in metres, whose rows run downwind."""
    east, south = (-towards(wind.direction)).tolist()
    (x, z), blown = origin.tolist(), wind.speed * seconds_blown
    from_world = ((east / tile[0], south / tile[0]), (south / tile[1], -east / tile[1]))
    return tile_transform(from_world, (x - east * blown, z - south * blown), _STRAIN)

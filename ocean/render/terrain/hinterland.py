"""The squares of land beyond a mainland's tile, and how high and low each is."""

import math

import numpy as np

from ocean.arrays import Bools, Floats, Integers
from ocean.waves.coast.bathymetry import Bathymetry

_REACH_M = 100_000.0  # Even clear air hides what is farther.
_MOST_DOUBLINGS = 8
_PROBES = np.linspace(-0.15, 1.15, 6)  # Across a square. The shore may bulge between them.
_MOST_REMEMBERED = 100_000


def outermost_level(span: float) -> int:
    """Level −n of a tile's quadtree has squares that are 2ⁿ tiles wide."""
    return -min(max(math.ceil(math.log2(_REACH_M / span)), 1), _MOST_DOUBLINGS)


def is_beyond_tile(level: int, squares: Integers) -> Bools:
    """Whether any of each square is."""
    return np.asarray(((squares < 0) | (squares + 1 > 2.0**level)).any(axis=1))


class Hinterland:
    """It has no end, so each square is probed when it is first asked for."""

    def __init__(self, ground: Bathymetry) -> None:
        self._ground = ground
        self._known: dict[tuple[int, ...], tuple[float, float]] = {}

    def extremes(self, level: int, tiles: Integers, squares: Integers) -> Floats:
        """(2, N): the lowest and the highest ground in each, in metres."""
        keys = [(level, *each) for each in np.column_stack([tiles, squares]).tolist()]
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        if new := [key for key in keys if key not in self._known]:
            self._known.update(zip(new, self._probed(np.array(new)).tolist(), strict=True))
        return np.reshape([self._known[key] for key in keys], (-1, 2)).T

    def _probed(self, keys: Integers) -> Floats:
        ground, tiles = self._ground, keys[:, 1]
        within = np.stack(np.meshgrid(_PROBES, _PROBES), axis=-1).reshape(-1, 1, 2)
        places = (keys[:, 2:] + within) * 2.0 ** -keys[:, :1] - 0.5
        positions = ground.centres[tiles] + places * ground.spans[tiles, None]
        heights = -ground.depths(positions.reshape(-1, 2)).reshape(len(within), -1)
        return np.column_stack([heights.min(axis=0), heights.max(axis=0)])

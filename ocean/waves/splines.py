"""Where rest positions fall among the samples of a sea's tiles, for a cubic B-spline.

Arrays have the points along their last axis, and weights are in single precision, which together
make NumPy several times quicker.
"""

import functools
from collections.abc import Sequence

import numpy as np

from ocean.arrays import Floats, Integers
from ocean.waves.cascades import CYCLES, TILE_SAMPLES, Cascade
from ocean.waves.warp import warped

TAPS = 4

SPLINE_GAIN: Floats = 1 / np.prod(np.sinc(CYCLES / TILE_SAMPLES) ** TAPS, axis=-1)
"""A B-spline smooths each mode by a known factor. Multiplying by this beforehand undoes it."""

# Rows are the four taps; columns are the powers 1, f, f², f³ of the fraction between samples.
_BASIS = np.array([[1, -3, 3, -1], [4, 0, -6, 3], [1, 3, 3, -3], [0, 0, 0, 1]], "f4") / 6


def tile_places(cascades: tuple[Cascade, ...], rest: Floats) -> Floats:
    """(C, 2, N): where each tile is read, for rest positions of shape (2, N)."""
    from_world, strains = _stacked(cascades)
    return warped(from_world @ rest, strains)


def spline_taps(cascades: tuple[Cascade, ...], rest: Floats) -> tuple[Integers, Floats]:
    """Along each tile's two axes: the second tap's sample, (C, 2, N), and weights, (C, 2, 4, N)."""
    position = tile_places(cascades, rest)
    position *= TILE_SAMPLES
    cell = np.floor(position)
    powers = np.ones((len(cascades), 2, TAPS, rest.shape[1]), np.float32)
    powers[:, :, 1] = position - cell
    for power in range(2, TAPS):
        np.multiply(powers[:, :, power - 1], powers[:, :, 1], out=powers[:, :, power])
    return cell.astype(np.int64) & (TILE_SAMPLES - 1), _BASIS @ powers


@functools.lru_cache(maxsize=32)
def _stacked(cascades: Sequence[Cascade]) -> tuple[Floats, Floats]:
    tiles = [cascade.tile for cascade in cascades]
    strains = np.reshape([tile.strain for tile in tiles], (-1, 1, 1))
    return np.reshape([tile.from_world for tile in tiles], (-1, 2, 2)), strains

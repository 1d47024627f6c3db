"""Evaluates a cascade on the CPU: an inverse FFT, then a cubic B-spline between its samples.

Arrays have the points along their last axis, and tables are in single precision, which together
make NumPy several times quicker.
"""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Complexes, Floats
from ocean.waves.cascades import CYCLES, LOOP_SECONDS, MAX_CASCADES, TILE_SAMPLES, Cascade
from ocean.waves.transform import Transform
from ocean.waves.warp import warped

_SPLINE_TAPS = 4
_FEW_POINTS = 1000
_PADDED = TILE_SAMPLES + _SPLINE_TAPS - 1
_TAP_OFFSETS = np.arange(_SPLINE_TAPS)[:, None, None] * _PADDED + np.arange(_SPLINE_TAPS)[:, None]
# Rows are the four taps; columns are the powers 1, f, f², f³ of the fraction between samples.
_SPLINE_BASIS = np.array([[1, -3, 3, -1], [4, 0, -6, 3], [1, 3, 3, -3], [0, 0, 0, 1]], "f4") / 6


SPLINE_GAIN: Floats = 1 / np.prod(np.sinc(CYCLES / TILE_SAMPLES) ** _SPLINE_TAPS, axis=-1)
"""A B-spline smooths each mode by a known factor. Multiplying by this beforehand undoes it."""


class CascadeSnapshot:
    """A cascade's displacement at one time, or its derivative by x (0), z (1) or time (2).

    Those by x and z are the tile's own, before its warp. Rest positions have the shape (2, N).
    """

    def __init__(self, cascade: Cascade, time: float, derivative: int | None = None) -> None:
        self._tile = cascade.tile
        dx, height, dz = _transform(cascade, derivative).at(time)
        self._sideways = _padded(dx, dz)
        self._upward = _padded(height)

    def sideways(self, rest: Floats) -> Floats:
        """(2, N): dx and dz."""
        both = self._spline(self._sideways, rest)
        return np.stack([both.real, both.imag])

    def upward(self, rest: Floats) -> Floats:
        """(N,): the height."""
        return self._spline(self._upward, rest)

    def _spline(self, table: NDArray[Any], rest: Floats) -> NDArray[Any]:
        position = warped(self._tile.from_world @ rest, self._tile.strain) * TILE_SAMPLES
        cell = np.floor(position)
        column, row = cell.astype(np.int64) & (TILE_SAMPLES - 1)
        powers = np.ones((2, _SPLINE_TAPS, rest.shape[1]), np.float32)
        powers[:, 1] = position - cell
        powers[:, 2] = powers[:, 1] * powers[:, 1]
        powers[:, 3] = powers[:, 2] * powers[:, 1]
        across, down = (_SPLINE_BASIS @ powers).astype(table.dtype, copy=False)
        first = row * _PADDED + column
        total: NDArray[Any] = np.zeros(len(first), table.dtype)
        if len(first) < _FEW_POINTS:  # Then the number of calls matters more than the cache.
            total += ((table.take(first + _TAP_OFFSETS) * across).sum(axis=1) * down).sum(axis=0)
            return total
        for offsets, weight in zip(_TAP_OFFSETS, down, strict=True):
            taps = table.take(first + offsets, mode="wrap")
            taps *= across
            total += taps.sum(axis=0) * weight
        return total


def _padded(real: Floats, imaginary: Floats | None = None) -> NDArray[Any]:
    """Flattened, with the samples that a spline reaches past each edge."""
    table = np.empty((_PADDED, _PADDED), np.float32 if imaginary is None else np.complex64)
    table.real[1:-2, 1:-2] = real
    if imaginary is not None:
        table.imag[1:-2, 1:-2] = imaginary
    for lines in (table, table.T):
        lines[0], lines[-2:] = lines[-3], lines[1:3]
    return table.ravel()


def displacement_modes(cascade: Cascade, gain: Floats = SPLINE_GAIN) -> Complexes:
    """(3, MODES, MODES): the amplitudes of dx, height and dz, each times a gain."""
    tile = cascade.tile
    heights = cascade.amplitudes * gain
    sideways = 1j * heights * cascade.choppiness / np.maximum(tile.wavenumbers, 1 / tile.size)
    along_x, along_z = np.moveaxis(tile.wavevectors, -1, 0)
    return np.array([sideways * along_x, heights, sideways * along_z])


@functools.lru_cache(maxsize=4 * MAX_CASCADES)
def _transform(cascade: Cascade, derivative: int | None) -> Transform:
    modes = displacement_modes(cascade)
    if derivative is not None:
        omega = cascade.loop_cycles * math.tau / LOOP_SECONDS
        modes *= 1j * (*np.moveaxis(cascade.tile.wavevectors, -1, 0), -omega)[derivative]
    return Transform(cascade, modes)

"""Evaluates a cascade's longer waves at a few points, by summing its modes in float64."""

import functools
import math

import numpy as np

from ocean.arrays import Complexes, Floats, Integers
from ocean.waves.cascades import CYCLES, MAX_CASCADES, Cascade, loop_fraction
from ocean.waves.synthesis import displacement_modes
from ocean.waves.warp import warped


class ModeSum:
    """A cascade at one time, as a `Part`. For the few points of a hull it is quicker than an FFT.

    Waves fade out between twice `shortest_wave` and that length.
    """

    def __init__(self, cascade: Cascade, time: float, shortest_wave: float) -> None:
        self._tile = cascade.tile
        self._cycles, modes, loop_cycles = _kept_modes(cascade, shortest_wave)
        self._modes = modes * np.exp(-1j * math.tau * (loop_cycles * loop_fraction(time) % 1))

    def sideways(self, rest: Floats) -> Floats:
        """(2, N): dx and dz."""
        return self._sum(self._modes[::2], rest)

    def upward(self, rest: Floats) -> Floats:
        """(N,): the height."""
        return self._sum(self._modes[1], rest)

    def _sum(self, modes: Complexes, rest: Floats) -> Floats:
        """A mode's phase is the sum of one along each axis, so rows and columns sum apart."""
        places = warped(self._tile.from_world @ rest, self._tile.strain) % 1
        across, down = np.exp(1j * math.tau * places[..., None] * self._cycles)
        rows = np.vecdot(across.conj()[:, None], modes[..., None, :, :])
        total: Floats = np.sum(rows * down, axis=-1).real
        return total


@functools.lru_cache(maxsize=2 * MAX_CASCADES)
def _kept_modes(cascade: Cascade, shortest_wave: float) -> tuple[Floats, Complexes, Integers]:
    """The cycles along an axis that are long enough, and their square of modes and frequencies."""
    octaves_longer = -np.log2(np.maximum(cascade.tile.wavenumbers * shortest_wave / math.tau, 0.5))
    modes = displacement_modes(cascade, gain=np.maximum(octaves_longer, 0))
    cycles = CYCLES[0, :, 0]
    kept = np.flatnonzero(np.abs(cycles) * shortest_wave < cascade.tile.size)
    rows, columns = np.ix_(kept, kept)
    return cycles[kept], modes[:, rows, columns], cascade.loop_cycles[rows, columns]

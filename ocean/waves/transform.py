"""Sums a cascade's modes on the CPU, by an inverse FFT in single precision."""

import math
import threading
from typing import Any

import numpy as np

from ocean.arrays import Complexes, Floats
from ocean.waves.cascades import MODES, TILE_SAMPLES, Cascade, loop_fraction

_HALF = MODES // 2
_MOST_FIELDS = 3
_OPPOSITE = np.ix_(-np.arange(MODES), -np.arange(_HALF))
# NumPy's own scaling keeps single precision, so it is undone beforehand instead of switched off.
_SCALE = TILE_SAMPLES**2


class _Scratch(threading.local):
    """A whole half plane: NumPy transforms several rows at once only if it has no padding to do."""

    def __init__(self) -> None:
        self.plane = np.zeros((_MOST_FIELDS, TILE_SAMPLES, TILE_SAMPLES // 2 + 1), np.complex64)


_SCRATCH = _Scratch()


class Transform:
    """Real fields over one tile, each Σ Re(amplitude · exp(i(k·x − ωt))).

    A real field's spectrum is symmetric, so only half of it is kept: each mode there stands for
    the wave along its k, and the one against it.
    """

    def __init__(self, cascade: Cascade, amplitudes: Complexes) -> None:
        """`amplitudes` has the shape (fields, MODES, MODES)."""
        self.fields = len(amplitudes)
        halved = (amplitudes * (_SCALE / 2)).astype(np.complex64)
        self._along = halved[..., :_HALF].copy()
        self._against = np.array([field[_OPPOSITE].conj() for field in halved])
        self._loop_cycles = cascade.loop_cycles[:, :_HALF].astype(float)

    def at(self, time: float, out: Any = None) -> Floats:
        """(fields, TILE_SAMPLES, TILE_SAMPLES), in `out` if that is given."""
        turn = self._turn(time)
        modes = self._along * turn.conj() + self._against * turn
        plane = _SCRATCH.plane[: self.fields]
        filled: Any = plane[..., :_HALF]
        filled[:, :_HALF], filled[:, -_HALF:] = modes[:, :_HALF], modes[:, _HALF:]
        filled[:, _HALF:-_HALF] = 0
        np.fft.ifft(filled, axis=1, out=filled)
        return np.fft.irfft(plane, out=out)

    def _turn(self, time: float) -> Complexes:
        """exp(iωt), with its phase reduced in float64."""
        turns = self._loop_cycles * loop_fraction(time)
        angles = (turns - np.rint(turns)).astype(np.float32) * math.tau
        turn = np.empty(angles.shape, np.complex64)
        turn.real, turn.imag = np.cos(angles), np.sin(angles)
        return turn

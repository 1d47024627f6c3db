"""Evaluates a cascade on the CPU: an inverse FFT, then a cubic B-spline between its samples."""

import math

import numpy as np

from ocean.arrays import Complexes, Floats
from ocean.waves.cascades import CYCLES, LOOP_SECONDS, MODES, TILE_SAMPLES, Cascade, loop_fraction
from ocean.waves.warp import warped

_SPLINE_TAPS = 4
_PADDED = TILE_SAMPLES + _SPLINE_TAPS - 1
_TAP_OFFSETS = (np.arange(_SPLINE_TAPS)[:, None] * _PADDED + np.arange(_SPLINE_TAPS)).ravel()
# Rows are the powers 1, f, f², f³ of the fraction between samples; columns are the four taps.
_SPLINE_BASIS = np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]) / 6

_HALF = MODES // 2
_ROWS = CYCLES[:, 0, 1].astype(int)
_OPPOSITE = np.ix_(-np.arange(MODES), -np.arange(_HALF))

SPLINE_GAIN: Floats = 1 / np.prod(np.sinc(CYCLES / TILE_SAMPLES) ** _SPLINE_TAPS, axis=-1)
"""A B-spline smooths each mode by a known factor. Multiplying by this beforehand undoes it."""


class Snapshot:
    """A cascade's (dx, height, dz) at one time, or its derivative by x (0), z (1) or time (2).

    Those by x and z are the tile's own, before its warp.
    """

    def __init__(self, cascade: Cascade, time: float, derivative: int | None = None) -> None:
        self._tile = cascade.tile
        samples = _real_inverse_fft(_displacement_modes(cascade, time, derivative))
        wrapped = np.pad(samples, ((1, 2), (1, 2), (0, 0)), mode="wrap")
        self._samples = wrapped.reshape(-1, 3)

    def at(self, rest: Floats) -> Floats:
        """Values of shape (N, 3) at rest positions of shape (N, 2)."""
        position = warped(rest @ self._tile.from_world.T, self._tile.strain) * TILE_SAMPLES
        cell = np.floor(position)
        column, row = (cell.astype(np.int64) % TILE_SAMPLES).T
        across, down = (_spline_weights(fraction) for fraction in (position - cell).T)
        weights = (down[:, :, None] * across[:, None, :]).reshape(len(rest), 1, -1)
        taps = self._samples.take((row * _PADDED + column)[:, None] + _TAP_OFFSETS, axis=0)
        values: Floats = (weights @ taps)[:, 0]
        return values


def _spline_weights(fraction: Floats) -> Floats:
    powers = np.stack([np.ones_like(fraction), fraction, fraction**2, fraction**2 * fraction], 1)
    weights: Floats = powers @ _SPLINE_BASIS
    return weights


def _displacement_modes(cascade: Cascade, time: float, derivative: int | None) -> Complexes:
    """(MODES, MODES, 3) complex amplitudes whose real parts sum to the displacement."""
    tile = cascade.tile
    turns = cascade.loop_cycles * loop_fraction(time) % 1
    heights = cascade.amplitudes * SPLINE_GAIN * np.exp(-1j * math.tau * turns)
    if derivative is not None:
        omega = cascade.loop_cycles * math.tau / LOOP_SECONDS
        heights *= 1j * (tile.wavevectors[..., 0], tile.wavevectors[..., 1], -omega)[derivative]
    sideways = 1j * heights * cascade.choppiness / np.maximum(tile.wavenumbers, 1 / tile.size)
    along_x, along_z = np.moveaxis(tile.wavevectors, -1, 0)
    return np.stack([sideways * along_x, heights, sideways * along_z], axis=-1)


def _real_inverse_fft(modes: Complexes) -> Floats:
    """The real part of the sum of the modes, transforming only the columns that hold any."""
    half_plane = np.zeros((TILE_SAMPLES, _HALF, 3), complex)
    half_plane[_ROWS] = (modes[:, :_HALF] + modes[_OPPOSITE].conj()) / 2
    columns = np.fft.ifft(half_plane, axis=0, norm="forward")
    return np.fft.irfft(columns, TILE_SAMPLES, axis=1, norm="forward")

"""Pressure and flow under the surface, by linear theory.

Each wave dies away from the true surface down, and not from the still level (Wheeler 1970), so both
hold right up to a crest.
"""

import functools
from dataclasses import dataclass

import numpy as np

from ocean.arrays import Complexes, Floats
from ocean.constants import GRAVITY
from ocean.waves.field import WaveField
from ocean.waves.modes import strongest_modes

WATER_DENSITY = 1025.0  # kg/m³

_SHORTEST_M = 0.5
_CHUNK_POINTS = 128
_DEEP_M = 1e5
_FAINTEST = -30.0  # An exponent. Any lower would only take the slow way through underflow.


def pressure_and_flow(
    field: WaveField, depth: float | None, points: Floats, times: Floats, heights: Floats
) -> Floats:
    """(N, 4): Pa, then m/s, at points of shape (N, 3) that have the surface at `heights`."""
    answers = np.zeros((len(points), 4))
    under = np.flatnonzero(points[:, 1] <= heights)
    for start in range(0, len(under), _CHUNK_POINTS):
        chunk = under[start : start + _CHUNK_POINTS]
        answers[chunk] = _under(
            field, depth or _DEEP_M, points[chunk], times[chunk], heights[chunk]
        )
    answers[np.isnan(points[:, 1] + heights)] = np.nan
    return answers


@dataclass(frozen=True)
class _Weights:
    """What each mode of a sea gives at the surface, in float32."""

    k: Floats
    amplitudes: Complexes
    level: Floats
    """(3, N): the head, and the flow along x and z."""
    upward: Floats
    decay: float
    """Per metre of depth, of whatever the modes leave out."""


@functools.lru_cache(maxsize=4)
def _weights(field: WaveField, depth: float) -> _Weights:
    modes = strongest_modes(field, _SHORTEST_M)
    k, energies = modes.wavenumbers, np.abs(modes.amplitudes) ** 2
    at_bed = np.exp(-2 * k * depth)
    speeds = modes.omegas / (1 - at_bed)
    level = np.vstack([1 / (1 + at_bed), speeds * modes.wavevectors.T / k])
    decay = float(2 * (k @ energies) / energies.sum()) if energies.any() else 0.0
    amplitudes = modes.amplitudes.astype("c8")
    return _Weights(k.astype("f4"), amplitudes, level.astype("f4", "C"), speeds.astype("f4"), decay)


def _under(
    field: WaveField, depth: float, points: Floats, times: Floats, heights: Floats
) -> Floats:
    modes, weights, y = strongest_modes(field, _SHORTEST_M), _weights(field, depth), points[:, 1]
    stretched = np.maximum((y - heights) * depth / np.maximum(depth + heights, 1e-6), -depth)
    # cosh and sinh of k·(y + depth), each over exp(k·depth) / 2, which cannot overflow.
    direct, off_the_bed = (
        np.exp(np.maximum(np.outer(fall.astype("f4"), weights.k), _FAINTEST))
        for fall in (stretched, -stretched - 2 * depth)
    )
    waves = modes.phasors(points[:, ::2], times) * weights.amplitudes
    head, east, south = np.einsum("pm,fm->fp", waves.real * (direct + off_the_bed), weights.level)
    up = np.einsum("pm,m->p", waves.imag * (direct - off_the_bed), weights.upward)
    # What those modes miss of the surface is short waves and sharp crests, which soon die away.
    head = head + (heights - waves.real.sum(axis=1)) * np.exp(weights.decay * stretched)
    for formula in field.formulas:
        pairs = zip(points[:, None, ::2], times.tolist(), strict=True)
        up += [formula.displacement(rest, time, 2)[0, 1] for rest, time in pairs]
    return np.column_stack([WATER_DENSITY * GRAVITY * np.maximum(head - y, 0), east, up, south])

"""Pressure and flow under the surface, by linear theory.

Each wave dies away from the true surface down, and not from the still level (Wheeler 1970), so both
hold right up to a crest.
"""

import numpy as np

from ocean.arrays import Floats
from ocean.constants import GRAVITY
from ocean.waves.field import WaveField
from ocean.waves.modes import strongest_modes

WATER_DENSITY = 1025.0  # kg/m³

_MODE_COUNT, _SHORTEST_M = 8192, 0.5
_CHUNK_POINTS = 128
_DEEP_M = 1e5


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


def _under(
    field: WaveField, depth: float, points: Floats, times: Floats, heights: Floats
) -> Floats:
    modes, y = strongest_modes(field, _SHORTEST_M), points[:, 1]
    k = modes.wavenumbers
    stretched = np.maximum((y - heights) * depth / np.maximum(depth + heights, 1e-6), -depth)
    # cosh and sinh of k·(y + depth), each over exp(k·depth) / 2, which cannot overflow.
    direct, off_the_bed = (
        np.exp(np.outer(stretched, k)),
        np.exp(np.outer(-stretched - 2 * depth, k)),
    )
    level, upward, at_bed = direct + off_the_bed, direct - off_the_bed, np.exp(-2 * k * depth)
    waves = modes.phasors(points[:, ::2], times) * modes.amplitudes

    head = np.sum(waves.real * level / (1 + at_bed), axis=1)
    # What those modes miss of the surface is short waves and sharp crests, which soon die away.
    energies = np.abs(modes.amplitudes) ** 2
    decay = 2 * (k @ energies) / energies.sum() if energies.any() else 0.0
    head += (heights - waves.real.sum(axis=1)) * np.exp(decay * stretched)

    speeds = waves * (modes.omegas / (1 - at_bed))
    east, south = ((speeds.real * level) @ (modes.wavevectors / k[:, None])).T
    up = np.sum(speeds.imag * upward, axis=1)
    for formula in field.formulas:
        pairs = zip(points[:, None, ::2], times.tolist(), strict=True)
        up += [formula.displacement(rest, time, 2)[0, 1] for rest, time in pairs]
    return np.column_stack([WATER_DENSITY * GRAVITY * np.maximum(head - y, 0), east, up, south])

"""Pressure and flow under the surface, by linear theory.

Each wave dies away from the true surface down, and not from the still level (Wheeler 1970), so both
hold right up to a crest.
"""

import functools
from dataclasses import replace

import numpy as np

from ocean.arrays import Floats
from ocean.constants import GRAVITY, WATER_DENSITY
from ocean.waves.depth_profiles import ModeSum, ProfileTiles
from ocean.waves.field import WaveField
from ocean.waves.modes import strongest_modes
from ocean.waves.queries import group_by_time

_SHORTEST_M = 0.5
_DEEP_M = 1e5
_MOST_SUMMED = 32  # For more points than this at one time, FFTs are quicker than summing modes.


def pressure_and_flow(
    field: WaveField, depth: float | None, points: Floats, times: Floats, heights: Floats
) -> Floats:
    """(N, 4): Pa, then m/s, at points of shape (N, 3) that have the surface at `heights`."""
    answers, under = np.zeros((len(points), 4)), points[:, 1] <= heights
    if under.any():
        subsurface = _subsurface(field, depth or _DEEP_M)
        answers[under] = subsurface.at(points[under], times[under], heights[under])
    answers[np.isnan(points[:, 1] + heights)] = np.nan
    return answers


class _Subsurface:
    """The water under one sea."""

    def __init__(self, field: WaveField, depth: float) -> None:
        self._field, self._depth = field, depth
        self._modes = modes = strongest_modes(field, _SHORTEST_M)
        self._all = ModeSum(modes, depth)
        self._trains = ModeSum(strongest_modes(replace(field, cascades=()), _SHORTEST_M), depth)
        energies = np.abs(modes.amplitudes) ** 2
        # Per metre of depth, of whatever the modes leave out.
        self._decay = 2 * (modes.wavenumbers @ energies) / energies.sum() if energies.any() else 0.0

    def at(self, points: Floats, times: Floats, heights: Floats) -> Floats:
        """As `pressure_and_flow`, for points that are all under water."""
        y, depth = points[:, 1], self._depth
        stretched = np.maximum((y - heights) * depth / np.maximum(depth + heights, 1e-6), -depth)
        head, east, up, south, elevation = self._sums(points[:, ::2], stretched, times)
        # What the modes miss of the surface is short waves and sharp crests, which soon die away.
        head += (heights - elevation) * np.exp(self._decay * stretched)
        for time, members in group_by_time(times) if self._field.formulas else ():
            for formula in self._field.formulas:
                rest = self._field.upstream(points[members, ::2], time)
                up[members] += formula.displacement(rest, time, 2)[:, 1]
        east, south = east + self._field.current[0], south + self._field.current[1]
        return np.column_stack([WATER_DENSITY * GRAVITY * np.maximum(head - y, 0), east, up, south])

    def _sums(self, rest: Floats, levels: Floats, times: Floats) -> Floats:
        _, groups, counts = np.unique(times, return_inverse=True, return_counts=True)
        is_summed = counts[groups] <= _MOST_SUMMED
        sums, crowded = np.empty((5, len(rest))), np.flatnonzero(~is_summed)
        sums[:, is_summed] = self._all.at(rest[is_summed], levels[is_summed], times[is_summed])
        sums[:, crowded] = self._trains.at(rest[crowded], levels[crowded], times[crowded])
        for time, members in group_by_time(times[crowded]):
            chosen = crowded[members]
            upstream = self._field.upstream(rest[chosen], time)
            sums[:, chosen] += self._tiles.at(upstream, levels[chosen], time)
        return sums

    @functools.cached_property
    def _tiles(self) -> ProfileTiles:
        return ProfileTiles(self._modes, self._depth)


_subsurface = functools.lru_cache(maxsize=4)(_Subsurface)

"""`Modes`: a sea's trains and strongest cascade modes as one list of linear waves."""

import functools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Complexes, Floats
from ocean.waves.cascades import CYCLES, LOOP_SECONDS, Cascade, loop_fraction
from ocean.waves.field import WaveField
from ocean.waves.splines import tile_places

# The root mean square height of the modes that are left out, against the length that is felt.
_LEFT_OUT_SHARE, _MOST_LEFT_OUT_M = 0.007, 0.05
_FEWEST_MODES, MOST_MODES = 1024, 32768
_TURN = 2.0**32


@dataclass(frozen=True, eq=False)
class Modes:
    """height = Σ Re(amplitude · exp(i·phase)). The trains come first, then each cascade's."""

    field: WaveField
    amplitudes: Complexes
    wavevectors: Floats  # (N, 2) in rad/m
    omegas: Floats  # rad/s
    choppiness: Floats
    parts: Floats
    """Each one's index in `WaveField.part_heights`."""
    cycles: tuple[NDArray[np.int32], ...]
    """For each cascade, its modes' cycles along the tile's two axes and in the time loop."""

    @functools.cached_property
    def wavenumbers(self) -> Floats:
        """In rad/m."""
        lengths: Floats = np.linalg.norm(self.wavevectors, axis=-1)
        return lengths

    @functools.cached_property
    def bearings(self) -> Floats:
        """The bearings that the modes travel toward, in radians."""
        bearings: Floats = np.arctan2(self.wavevectors[:, 0], -self.wavevectors[:, 1])
        return bearings

    @functools.cached_property
    def orbits(self) -> Complexes:
        """(2, N): the water's motion along x and z, for a height of 1."""
        return np.array(
            1j * self.choppiness * self.wavevectors.T / self.wavenumbers, "c8", order="C"
        )

    def phasors(self, rest: Floats, times: Floats) -> Complexes:
        """(P, N): exp(i·phase) at rest positions of shape (P, 2), each at its own time."""
        phases, first = np.empty((len(rest), len(self.omegas)), np.int32), len(self.field.trains)
        rest = self.field.upstream(rest, times)
        is_one_time = len(times) and (times == times[0]).all()
        for row, time in [(slice(None), times[0])] if is_one_time else enumerate(times):
            phases[row] = self._phases_at(float(time))
        if first:
            phases[:, :first] += _wrapped(rest @ self.wavevectors[:first].T / math.tau)
        places = _wrapped(tile_places(self.field.cascades, rest.T))
        for place, cycles in zip(places, self.cycles, strict=True):
            if count := cycles.shape[1]:
                phases[:, first : first + count] += np.einsum("ap,am->pm", place, cycles[:2])
                first += count
        angles = np.multiply(phases, math.tau / _TURN, dtype=np.float32)
        phasors = np.empty(angles.shape, np.complex64)
        np.cos(angles, out=phasors.real)
        np.sin(angles, out=phasors.imag)
        return phasors

    @functools.lru_cache(maxsize=8)  # noqa: B019 (so few are kept that none lingers)
    def _phases_at(self, time: float) -> NDArray[np.int32]:
        """At the origin. All the bodies of a scene ask for the same time."""
        trains = [
            (each.phase - math.fmod(each.omega * time, math.tau)) for each in self.field.trains
        ]
        # 64 bits keep the time exact, and the upper half of each product is the phase.
        loops = self._loop_cycles * np.uint64(int(-loop_fraction(time) * _TURN**2) % 2**64)
        phases = (loops >> np.uint64(32)).astype(np.int32)
        return np.concatenate([_wrapped(np.divide(trains, math.tau)), phases]) if trains else phases

    @functools.cached_property
    def _loop_cycles(self) -> NDArray[np.uint64]:
        return np.concatenate([[], *(cycles[2] for cycles in self.cycles)]).astype(np.uint64)


def _wrapped(turns: Floats) -> NDArray[np.int32]:
    """In units that overflow at a whole turn, so that sums and products need no reducing."""
    return ((turns - np.rint(turns)) * _TURN).astype(np.int64).astype(np.int32)


@functools.lru_cache(maxsize=32)
def strongest_modes(field: WaveField, shortest_m: float, most: int = MOST_MODES) -> Modes:
    """Return the modes that matter to a body that feels no wave much under `shortest_m`."""
    scores = [_scores(cascade, shortest_m) for cascade in field.cascades]
    ranked = np.sort(np.concatenate([[0.0], *(each.ravel() for each in scores)]))
    left_out = min(_LEFT_OUT_SHARE * shortest_m, _MOST_LEFT_OUT_M)
    count = np.count_nonzero(np.cumsum(ranked) > left_out**2)
    least = ranked[-np.clip(count, _FEWEST_MODES, most) :][0]
    rows = [
        (
            train.amplitude,
            *train.wavevector,
            train.omega,
            train.orbit / (train.amplitude or 1),
            index,
        )
        for index, train in enumerate(field.trains, len(field.formulas))
    ]
    tables, cycles = [np.array(rows, complex).reshape(-1, 6)], []
    first = len(field.formulas) + len(field.trains)
    for index, (cascade, score) in enumerate(zip(field.cascades, scores, strict=True), first):
        kept = score > least
        loops = cascade.loop_cycles[kept]
        columns = [cascade.amplitudes[kept], *cascade.tile.wavevectors[kept].T]
        columns += [loops * math.tau / LOOP_SECONDS, cascade.choppiness[kept], index + 0 * loops]
        tables.append(np.column_stack(columns))
        cycles.append(np.vstack([CYCLES[kept].T, loops]).astype(np.int32, "C"))
    table = np.concatenate(tables)
    omegas, choppiness, parts = table[:, 3:].real.T
    return Modes(field, table[:, 0], table[:, 1:3].real, omegas, choppiness, parts, tuple(cycles))


def _scores(cascade: Cascade, shortest_m: float) -> Floats:
    """Height counts, and so does the slope across that length."""
    across = cascade.tile.wavenumbers * shortest_m
    scores: Floats = cascade.variances * (1 + across**2) * np.exp(-np.minimum(across / 2, 60))
    return scores

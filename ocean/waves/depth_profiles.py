"""Sums linear waves under the surface: mode by mode for a few points, and by FFTs for many.

Both give the shape (5, N): the head in metres, the flow along x, y and z, and the elevation above.
A level is a point's height over the still surface, from minus the depth to 0.
"""

import numpy as np

from ocean.arrays import Complexes, Floats, Integers
from ocean.threads import in_parallel
from ocean.waves.cascades import MODES, TILE_SAMPLES, Cascade
from ocean.waves.modes import Modes
from ocean.waves.splines import SPLINE_GAIN, TAPS, spline_taps
from ocean.waves.transform import Transform, sum_modes

_CHUNK_TERMS = 2**18  # Points times modes. This keeps the temporaries in the processor's cache.
_CHUNK_POINTS = 8192
_FAINTEST = -30.0  # An exponent. Any lower would only take the slow way through underflow.
_FITTED_WAVENUMBERS, _FITTED_LEVELS = 48, 32
_FIT_ERROR = 2e-3  # The root mean square that a fit may miss, against the sea's at its surface.


def _profiles(levels: Floats, k: Floats, depth: float) -> tuple[Floats, Floats]:
    """(levels, k): cosh and sinh of k·(level + depth), over exp(k·depth) / 2 against overflow."""
    direct, off_the_bed = (
        np.exp(np.maximum(np.outer(fall.astype("f4"), k.astype("f4")), _FAINTEST))
        for fall in (levels, -levels - 2 * depth)
    )
    return direct + off_the_bed, direct - off_the_bed


def _gains(modes: Modes, depth: float) -> Complexes:
    """(4, modes): what multiplies each profile, for the head and the flow. Only y's is the sinh."""
    k = modes.wavenumbers
    at_bed = np.exp(-2 * k * depth)
    speeds = modes.omegas / (1 - at_bed)
    east, south = speeds * modes.wavevectors.T / k
    gains: Complexes = np.array([1 / (1 + at_bed), east, -1j * speeds, south]) * modes.amplitudes
    return gains


class ModeSum:
    """Each point may have its own time."""

    def __init__(self, modes: Modes, depth: float) -> None:
        self._modes, self._depth = modes, depth
        gains = np.vstack([_gains(modes, depth), modes.amplitudes])
        self._conjugates = gains.conj().astype("c8", order="C").view("f4")

    def at(self, rest: Floats, levels: Floats, times: Floats) -> Floats:
        """At rest positions of shape (N, 2)."""
        modes, sums = self._modes, np.zeros((5, len(rest)))
        step = _CHUNK_TERMS // (len(modes.omegas) + 1)
        for start in range(0, len(rest) if len(modes.omegas) else 0, step):
            chunk = slice(start, start + step)
            waves = modes.phasors(rest[chunk], times[chunk])
            profiles = _profiles(levels[chunk], modes.wavenumbers, self._depth)
            cosh, sinh = (waves * each for each in profiles)
            for row, terms in enumerate((cosh, cosh, sinh, cosh, waves)):
                sums[row, chunk] = np.einsum("pm,m->p", terms.view("f4"), self._conjugates[row])
        return sums


class ProfileTiles:
    """The cascades' modes, for points that share a time."""

    def __init__(self, modes: Modes, depth: float) -> None:
        gains, first = _gains(modes, depth), len(modes.field.trains)
        energies = np.sum(np.abs(gains) ** 2, axis=0)
        self._tiles = []
        for cascade, cycles in zip(modes.field.cascades, modes.cycles, strict=True):
            own = slice(first, first := first + cycles.shape[1])
            if energies[own].any():
                shares = energies[own] / energies.sum()
                fit = _Fit(modes.wavenumbers[own], shares, depth)
                self._tiles.append(_Tile(cascade, cycles, gains[:, own], fit))

    def at(self, rest: Floats, levels: Floats, time: float) -> Floats:
        """At rest positions of shape (N, 2)."""
        sums = np.zeros((len(self._tiles), 5, len(rest)))
        in_parallel(
            lambda index: self._tiles[index].add_to(sums[index], rest, levels, time),
            range(len(sums)),
        )
        total: Floats = sums.sum(axis=0)
        return total


class _Fit:
    """Profiles as a few terms, each a function of the wavenumber times one of the level.

    Each wave dies away at its own rate, so no one FFT could serve all levels. A singular value
    decomposition finds the fewest terms that do, which is 2 to 5 for a cascade.
    """

    def __init__(self, k: Floats, energy_shares: Floats, depth: float) -> None:
        self._nodes, self._depth = np.geomspace(k.min(), k.max(), _FITTED_WAVENUMBERS), depth
        nearest = np.searchsorted(self._nodes[:-1], k)
        weights = np.sqrt(np.bincount(nearest, energy_shares, _FITTED_WAVENUMBERS))
        falls = np.append(0, np.geomspace(0.1 / k.max(), 8 / k.min(), _FITTED_LEVELS))
        levels = -np.minimum(falls, depth)
        table = np.vstack(_profiles(levels, self._nodes, depth)) * weights
        by_level, values, by_node = np.linalg.svd(table, full_matrices=False)
        missed = np.cumsum(((by_level * values) ** 2)[:, ::-1], axis=1).max(axis=0)
        rank = max(int(np.count_nonzero(missed > _FIT_ERROR**2)), 1)
        self._projection = (by_node[:rank] * weights / values[:rank, None]).astype("f4")
        self.by_mode: Floats = by_level[:, :rank].T @ np.vstack(_profiles(levels, k, depth))
        """(terms, modes)"""

    def by_level(self, levels: Floats) -> Floats:
        """(2, terms, N): for the cosh, and for the sinh."""
        profiles = np.array(_profiles(levels, self._nodes, self._depth))
        factors: Floats = np.einsum("tk,pnk->ptn", self._projection, profiles)
        return factors


class _Tile:
    """One cascade, with the head and the flow of each of its fit's terms as fields."""

    def __init__(self, cascade: Cascade, cycles: Integers, gains: Complexes, fit: _Fit) -> None:
        self._cascade, self._fit = cascade, fit
        amplitudes = np.zeros((len(fit.by_mode), 4, MODES, MODES), np.complex64)
        amplitudes[..., cycles[1], cycles[0]] = fit.by_mode[:, None] * gains
        self._terms = [Transform([cascade], each[:, None] * SPLINE_GAIN) for each in amplitudes]
        self._at_surface = fit.by_level(np.zeros(1))[0, :, 0]

    def add_to(self, sums: Floats, rest: Floats, levels: Floats, time: float) -> None:
        fields = np.empty((len(self._terms), 4, TILE_SAMPLES, TILE_SAMPLES), np.float32)
        for term, out in zip(self._terms, fields, strict=True):
            sum_modes(term.modes_at(time)[:, 0], out)
        for start in range(0, len(rest), _CHUNK_POINTS):
            chunk = slice(start, start + _CHUNK_POINTS)
            values = self._splined(fields.reshape(-1, TILE_SAMPLES**2), rest[chunk])
            factors = self._fit.by_level(levels[chunk])[[0, 0, 1, 0]]
            sums[:4, chunk] += np.einsum("ftn,tfn->fn", factors, values)
            sums[4, chunk] += self._at_surface @ values[:, 0]

    def _splined(self, fields: Floats, rest: Floats) -> Floats:
        """(terms, 4, N)"""
        (cells,), ((across, down),) = spline_taps((self._cascade,), rest.T)
        columns, rows = (cells[:, None] + np.arange(-1, TAPS - 1)[:, None]) % TILE_SAMPLES
        taps = (rows[:, None] * TILE_SAMPLES + columns).reshape(TAPS**2, -1)
        weights = (down[:, None] * across).reshape(taps.shape)
        values = [np.einsum("tn,tn->n", each.take(taps, mode="wrap"), weights) for each in fields]
        return np.reshape(values, (-1, 4, len(rest)))

"""`Voyage`: a smooth course through a vessel's AIS fixes, on which it lies still at its stops."""

import bisect
import itertools
import math
import zlib
from collections.abc import Iterator

import numpy as np

from ocean.arrays import Bools, Floats
from ocean.bodies.track_fit import runs_in, tangents
from ocean.bodies.trajectory import Curve

_BERTH_M = 11.0  # Fixes this near to the middle of a stop are only the receiver's wandering.
_SHORTEST_STOP_S = 45.0
_STEERAGE_M_S = 0.35  # Any slower, the way that it goes says nothing of its heading.
_SHIFT_M = 25.0  # Nor does a shorter move than this, to or from a stop.
_SWINGING = math.radians(15) / 60  # rad/s. The fastest that a stopped vessel turns, on average.
_SHORTEST_STAY_S = 150.0  # A briefer stop is a part of a passage.
_FALSE_MOVE_M = 150.0  # A longer move was made between two reports.
_MARINA_M = 400.0  # Vessels that never give a heading lie parallel in squares of this size.


class Voyage(Curve):
    """Headings are in radians, and NaN where a fix has none."""

    def __init__(
        self,
        times: Floats,
        places: Floats,
        headings: Floats,
        are_stopped: Bools,
        antenna: tuple[float, float],
    ) -> None:
        """The `antenna` is so far ahead of amidships, and to starboard."""
        self.first, self.last = float(times[0]), float(times[-1])
        places = _without_false_moves(times, places, are_stopped)
        if len(times) == 1:
            times, places, headings = np.append(times, times + 1), places[[0, 0]], headings[[0, 0]]
        times, places, headings = _with_stops(times, places, headings)
        is_slow = _slow_legs(times, places)
        headings = _steadied(times, _filled(times, places, headings, is_slow), is_slow)
        (ahead, aside), sine, cosine = antenna, np.sin(headings), np.cos(headings)
        offsets = np.column_stack([ahead * sine + aside * cosine, aside * sine - ahead * cosine])
        super().__init__(times, places - offsets, headings)
        is_still = np.pad(~np.diff(self._values, axis=0).any(axis=1), 1, constant_values=True)
        self._rests = (
            np.pad(times, 1, constant_values=(-math.inf, math.inf))[runs_in(is_still)]
            .ravel()
            .tolist()
        )
        stays = [(times[first], times[last]) for first, last in runs_in(is_slow)]
        whole = (times[0], times[-1])
        self._stays = [
            float(each)
            for stay in stays
            if stay[1] - stay[0] >= _SHORTEST_STAY_S or stay[0] in whole or stay[1] in whole
            for each in stay
        ]

    def rest_around(self, time: float) -> tuple[float, float]:
        """Return the ends of the spell in which it lies quite still, which may be empty."""
        index = bisect.bisect(self._rests, time)
        return (self._rests[index - 1], self._rests[index]) if index % 2 else (time, time)

    def is_moored(self, time: float) -> bool:
        """Return whether it is at a berth or at anchor."""
        return bool(bisect.bisect(self._stays, min(max(time, self.first), self.last - 1e-3)) % 2)


def _without_false_moves(times: Floats, places: Floats, are_stopped: Bools) -> Floats:
    """Fixes may leap about while a vessel says that it is stopped, as when it has two antennas."""
    places = places.copy()
    for first, last in runs_in(are_stopped):
        own = places[first:last]
        lengths = np.linalg.norm(np.diff(own, axis=0), axis=1)
        leaps = (lengths > _STEERAGE_M_S * np.diff(times[first:last])) & (lengths > _BERTH_M)
        for start, end in runs_in(lengths < _FALSE_MOVE_M):
            if leaps[start:end].any():
                own[start : end + 1] = np.median(own[start : end + 1], axis=0)
    return places


def _clusters(times: Floats, places: Floats) -> Iterator[tuple[int, int]]:
    """Yield the runs of fixes that each stay near the mean of those before."""
    first, points = 0, (places @ (1, 1j)).tolist()
    total = points[0]
    for index, point in enumerate(points[1:], start=1):
        if abs(point - total / (index - first)) > _BERTH_M:
            yield first, index
            first, total = index, 0
        total += point
    yield first, len(times)


def _with_stops(times: Floats, places: Floats, headings: Floats) -> tuple[Floats, Floats, Floats]:
    """Move each stop's fixes to its middle. They are kept, since a vessel may swing there."""
    places, headings = places.copy(), headings.copy()
    for first, last in _clusters(times, places):
        own, seconds = slice(first, last), times[last - 1] - times[first]
        made_good = math.dist(places[first], places[last - 1])
        is_whole = last - first == len(times)
        if (seconds >= _SHORTEST_STOP_S or is_whole) and made_good < _STEERAGE_M_S * seconds:
            places[own] = np.median(places[own], axis=0)
            ways = np.exp(1j * headings[own])
            if np.isfinite(ways).any() and abs(mean := np.nanmean(ways)) > math.cos(0.1):
                headings[own] = np.angle(mean)  # It only jitters.
    return times, places, headings


def _slow_legs(times: Floats, places: Floats) -> Bools:
    lengths = np.linalg.norm(np.diff(places, axis=0), axis=1)
    is_still = np.pad(lengths == 0, 1)
    is_shift = (lengths < _SHIFT_M) & is_still[:-2] & is_still[2:]
    is_slow: Bools = (lengths < _STEERAGE_M_S * np.diff(times)) | is_shift
    return is_slow


def _filled(times: Floats, places: Floats, headings: Floats, is_slow: Bools) -> Floats:
    """With no heading, it points where it goes. At a stop it lies as it came, or as it leaves."""
    east, south = tangents(times, places, is_slow).T
    chords = np.diff(places, axis=0)
    arriving = np.append(np.nan, np.where(is_slow, np.nan, np.arctan2(chords[:, 0], -chords[:, 1])))
    courses = np.where((east != 0) | (south != 0), np.arctan2(east, -south), arriving)
    is_given = np.isfinite(headings)
    if is_given.mean() > 0.5:
        courses[:] = np.nan  # It may be going astern, and a gap is better bridged.
    known = np.where(is_given, headings, courses)
    if not len(found := np.flatnonzero(np.isfinite(known))):
        square = (places[0] // _MARINA_M + 0.0).tobytes()
        return np.full(len(times), zlib.crc32(square) % 360 * math.pi / 180)
    latest = (np.searchsorted(found, np.arange(len(times)), side="right") - 1).clip(0)
    held: Floats = np.unwrap(known[found[latest]])
    return held


def _steadied(times: Floats, headings: Floats, is_slow: Bools) -> Floats:
    """A stopped vessel swings slowly, whatever its compass says."""
    steadied = headings.tolist()
    limits = np.where(is_slow, _SWINGING * np.diff(times), math.pi).tolist()
    for (before, after), limit in zip(itertools.pairwise(range(len(times))), limits, strict=True):
        turn = (steadied[after] - steadied[before] + math.pi) % math.tau - math.pi
        steadied[after] = steadied[before] + min(max(turn, -limit), limit)
    return np.array(steadied)

"""`Attitudes`: the heights, pitches and rolls that a track gives, in place of the waves' own."""

from collections.abc import Sequence

import numpy as np

from ocean.arrays import Floats, smoothstep
from ocean.scene.tracks import Waypoint


class Attitudes:
    """Between a point that has one and a point that has none, the waves take over smoothly."""

    def __init__(self, track: Sequence[Waypoint]) -> None:
        from scipy.interpolate import Akima1DInterpolator  # It is slow to import.

        self._times = np.array([point.time for point in track])
        self._are_given = np.array([point.attitude is not None for point in track])
        times = self._times[self._are_given]
        values = np.array([point.attitude for point in track if point.attitude])
        values[:, 1:] = np.unwrap(np.radians(values[:, 1:]), axis=0)
        self._span = times[0], times[-1]
        times, values = np.append(times, times[-1] + 1), np.vstack([values, values[-1]])
        self._curve = Akima1DInterpolator(times, values, method="makima")

    def over(self, states: Floats, places: Floats, times: Floats) -> Floats:
        """Return states of (N, 6), with the track's `places` and attitudes where it has them."""
        given = states.copy()
        given[:, 0:3:2], given[:, [1, 4, 5]] = places, self._curve(times.clip(*self._span))
        changes = given - states
        changes[:, 4:] = (changes[:, 4:] + np.pi) % (2 * np.pi) - np.pi
        shares = smoothstep(0, 1, np.interp(times, self._times, self._are_given))
        return states + shares[:, None] * changes

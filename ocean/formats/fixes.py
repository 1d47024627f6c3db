"""What every file of latitudes and longitudes needs: its middle, and checks on its fixes."""

import itertools
import logging
import math
from pathlib import Path

import numpy as np

from ocean.arrays import Bools, Floats, signed_degrees
from ocean.constants import EARTH_RADIUS
from ocean.formats.chart import Chart

SWAPPED = "its latitudes and longitudes seem to be swapped"
FASTEST_VESSEL = 50.0  # m/s

_RECEIVER_ERROR_M = 100.0
_CLOCK_ERROR_S = 5.0  # A report is stamped when it is received.

_log = logging.getLogger("ocean")


def on_globe(latitudes: Floats, longitudes: Floats) -> Floats:
    """(N, 3): places on a sphere, in metres. Chords are true enough between fixes."""
    north, east = np.radians(latitudes), np.radians(longitudes)
    unit = [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    places: Floats = EARTH_RADIUS * np.stack(unit, axis=-1)
    return places


def middle_of(latitudes: Floats, longitudes: Floats) -> Chart:
    """Return the middle of the box that holds some fixes, which may span the 180th meridian."""
    easts = signed_degrees(longitudes - longitudes[0])
    longitude = signed_degrees(longitudes[0] + (easts.min() + easts.max()) / 2)
    latitude = (latitudes.min() + latitudes.max()) / 2
    return Chart(round(float(latitude), 5), round(float(longitude), 5))


def legs_of(latitudes: Floats, longitudes: Floats) -> tuple[Floats, Floats]:
    """Return how far east and north each fix is from the last, in metres."""
    easts = signed_degrees(np.diff(longitudes)) * np.cos(np.radians(latitudes[1:]))
    return EARTH_RADIUS * np.radians(easts), EARTH_RADIUS * np.radians(np.diff(latitudes))


def are_leaps(seconds: Floats | float, metres: Floats | float, fastest: Floats | float) -> Bools:
    """Return whether each distance is more than could be sailed in its time."""
    return np.greater(metres, fastest * (seconds + _CLOCK_ERROR_S) + _RECEIVER_ERROR_M)


def reachable(times: Floats, places: Floats, fastest: float) -> Bools:
    """Return which of one vessel's fixes to keep.

    Leaps cut them into runs. The longest is kept, and so is each that can be sailed to from it.
    """
    lengths = np.linalg.norm(np.diff(places, axis=0), axis=1)
    cuts = [0, *np.flatnonzero(are_leaps(np.diff(times), lengths, fastest)) + 1, len(times)]
    runs = [np.arange(first, last) for first, last in itertools.pairwise(cuts)]
    longest = max(range(len(runs)), key=lambda index: len(runs[index]))
    is_kept = np.zeros(len(times), bool)
    is_kept[runs[longest]] = True
    for onward in (runs[longest:], [run[::-1] for run in runs[longest::-1]]):
        last = onward[0][-1]
        for run in onward[1:]:
            seconds, metres = abs(times[run[0]] - times[last]), math.dist(*places[[run[0], last]])
            if not are_leaps(seconds, metres, fastest):
                is_kept[run], last = True, run[-1]
    return is_kept


def say_passed_over(path: Path, is_kept: Bools, first: str) -> None:
    """Give the notice for fixes that are not `reachable`. `first` tells the first from the rest."""
    _log.warning(
        f"{path}: passed over {np.count_nonzero(~is_kept):,} of its fixes, which no ship could "
        f"have reached; the first is {first}"
    )

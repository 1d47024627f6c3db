"""How motes wander. Each leg is a straight line in time, so no step can overshoot its target."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Floats, Integers
from ocean.overlays.model import STEP_S

MOTE = np.dtype(
    [
        ("key", "u8"),  # Decides all its random numbers.
        ("legs", "u8"),
        ("start", "f8", 2),
        ("velocity", "f8", 2),
        ("departure", "f8"),
        ("arrival", "f8"),
        ("birth", "f8"),
        ("death", "f8"),
        ("scale", "f4"),
        ("colour", "u1", 3),
        ("is_self", "?"),
    ],
    align=True,
)
Flock = NDArray[Any]
"""An array of `MOTE`."""

_MARGIN = 20.0  # px
_ARRIVED_WITHIN = 2.0  # px
_FARTHEST_TARGET = 40.0  # px, on each axis
_LONGEST_CATCH_UP_S = 90.0  # Longer than any ambient life. Time before it is skipped.
_FIRST_LEG_DRAW = 16  # The draws before this are for whoever makes the mote.


def mixed(keys: Integers, draw: Integers | int) -> NDArray[np.uint64]:
    """SplitMix64 (Steele, Lea and Flood 2014): each key's random bits for one numbered draw."""
    stride = np.atleast_1d(draw).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    bits: NDArray[np.uint64] = keys.astype(np.uint64) + stride
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits ^ (bits >> np.uint64(31))


def random_pairs(keys: Integers, draw: Integers | int) -> Floats:
    """(N, 2) numbers from 0 to 1."""
    return mixed(keys, draw).view(np.uint32).reshape(-1, 2) / 2**32


def positions(flock: Flock, time: float) -> Floats:
    """(N, 2), for a flock that has drifted up to that time."""
    places: Floats = flock["start"] + flock["velocity"] * (time - flock["departure"])[:, None]
    return places


class Drift:
    """Moves flocks about an area."""

    def __init__(self, area: tuple[float, float], speed: float) -> None:
        self.area = area
        self._speed = speed
        self._lowest = np.minimum(_MARGIN, np.array(area) / 2)
        self._highest = np.array(area) - self._lowest

    def anywhere(self, keys: Integers, draw: int) -> Floats:
        """A random place within the margins for each key."""
        places: Floats = self._lowest + random_pairs(keys, draw) * (self._highest - self._lowest)
        return places

    def put(self, flock: Flock, places: Floats, time: Floats | float) -> None:
        """Set motes down within the margins, where they will next pick a target."""
        flock["start"] = np.clip(places, self._lowest, self._highest)
        flock["velocity"] = 0
        flock["departure"] = flock["arrival"] = time

    def clamp(self, flock: Flock, time: float) -> None:
        """Bring in the motes that are, or are heading, outside the margins."""
        here = positions(flock, time)
        there = here + flock["velocity"] * (flock["arrival"] - time)[:, None]
        is_outside = (np.minimum(here, there) < self._lowest).any(axis=1)
        is_outside |= (np.maximum(here, there) > self._highest).any(axis=1)
        strays = flock[is_outside]
        self.put(strays, here[is_outside], time)
        flock[is_outside] = strays

    def move(self, flock: Flock, time: float) -> None:
        """Take every leg that begins by a time."""
        due = np.flatnonzero(flock["arrival"] <= time)
        while len(due):
            arrived = flock[due]
            self._set_off(arrived, earliest=time - _LONGEST_CATCH_UP_S)
            flock[due] = arrived
            due = due[arrived["arrival"] <= time]

    def _set_off(self, flock: Flock, earliest: float) -> None:
        taken = flock["arrival"] - flock["departure"]
        flock["start"] += flock["velocity"] * taken[:, None]
        flock["departure"] = np.maximum(flock["arrival"], earliest)
        flock["legs"] += 1
        offsets = 2 * random_pairs(flock["key"], flock["legs"] + _FIRST_LEG_DRAW) - 1
        targets = flock["start"] + _FARTHEST_TARGET * offsets
        offsets = np.clip(targets, self._lowest, self._highest) - flock["start"]
        distances = np.hypot(*offsets.T)
        lengths = np.maximum(distances - _ARRIVED_WITHIN, 0)
        # With no speed, it waits a long time to go nowhere.
        seconds = np.maximum(lengths / self._speed, STEP_S) if self._speed else _LONGEST_CATCH_UP_S
        paces = np.minimum(lengths / seconds, self._speed) / np.maximum(distances, _ARRIVED_WITHIN)
        flock["velocity"] = offsets * paces[:, None]
        flock["arrival"] = flock["departure"] + seconds

"""Motes that are born and die by the seed. Each slot's lives follow one another without a gap."""

import numpy as np

from ocean.overlays.drift import MOTE, Drift, Flock, mixed, random_pairs
from ocean.scene.overlays import MoteKeys

_LIFETIME_SPREAD = 0.8  # From the shortest to the longest, as a share of the mean.
_PLACE_DRAW, _LOOK_DRAW = 1, 2


class Ambient:
    """Which life a slot is in follows from the time alone, so a jump replays one life at most."""

    def __init__(self, keys: MoteKeys, colours: list[tuple[int, int, int]], seed: int) -> None:
        self._colours = np.array(colours)
        self._slot_keys = mixed(mixed(np.full(keys.count, seed), 1), np.arange(keys.count))
        lengths, phases = random_pairs(self._slot_keys, 0).T
        self._lifetimes = keys.lifetime * (1 + _LIFETIME_SPREAD * (lengths - 0.5))
        self._first_births = -phases * self._lifetimes

    def unborn(self) -> Flock:
        """A flock for `renew` to fill."""
        flock = np.zeros(len(self._slot_keys), MOTE)
        flock["death"] = -np.inf
        return flock

    def renew(self, flock: Flock, time: float, drift: Drift) -> None:
        """Replace the dead."""
        slots = np.flatnonzero(flock["death"] <= time)
        if not len(slots):
            return
        lifetimes = self._lifetimes[slots]
        lives = np.floor((time - self._first_births[slots]) / lifetimes)
        born = np.zeros(len(slots), MOTE)
        born["key"] = mixed(self._slot_keys[slots], lives.astype(np.int64))
        born["birth"] = self._first_births[slots] + lives * lifetimes
        born["death"] = born["birth"] + lifetimes
        sizes, hues = random_pairs(born["key"], _LOOK_DRAW).T
        born["scale"] = sizes**3  # Many small and few large, which reads as depth.
        born["colour"] = self._colours[(hues * len(self._colours)).astype(int)]
        drift.put(born, drift.anywhere(born["key"], _PLACE_DRAW), born["birth"])
        flock[slots] = born

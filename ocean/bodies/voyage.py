"""`Voyage`: the course of an object that a program places itself."""

import math

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.course import Progress
from ocean.bodies.pose import Span
from ocean.bodies.wake import LANE_LIFE_S

_SPEED_OVER_S = 0.25
_FASTEST = 100.0  # m/s. Any quicker, it was put down somewhere else and did not sail there.


class Voyage:
    """It keeps the places that it was given at rising times, for as long as they leave a wake."""

    spans: tuple[Span, ...] = ()

    def __init__(self) -> None:
        self._log = np.empty((0, 7))  # Times and states.

    def is_later_than(self, time: float) -> bool:
        """Whether going to that time is a jump back, which forgets it."""
        return bool((self._log[-1:, 0] > time).any())

    def record(self, time: float, state: Floats) -> None:
        """It takes the place of any for the same time."""
        kept = self._log[(self._log[:, 0] < time) & (self._log[:, 0] >= time - LANE_LIFE_S)]
        if len(kept) and math.dist(kept[-1, 1:4], state[:3]) > _FASTEST * (time - kept[-1, 0]):
            kept = kept[:0]
        self._log = np.vstack([kept, [time, *state]])
        self._log[-2:, 4:] = np.unwrap(self._log[-2:, 4:], axis=0)

    def at(self, times: Floats) -> Progress:
        """It lay still before the first."""
        now, before = self._values(times), self._values(times - _SPEED_OVER_S)
        rates = (now - before) / _SPEED_OVER_S
        return Progress(now[:, :2], now[:, 2], rates[:, :2], rates[:, 2])

    def carried_on(self, offsets: Floats) -> Floats:
        """(N, 6): its states that many seconds from the last, were it to keep its last rates."""
        change = self._log[-1] - self._log[-2:][0]
        states: Floats = self._log[-1, 1:] + np.outer(offsets, change[1:] / (change[0] or 1))
        return states

    def _values(self, times: Floats) -> Floats:
        logged, *columns = self._log[:, [0, 1, 3, 4]].T
        return np.column_stack([np.interp(times, logged, column) for column in columns])

"""What all overlay models share: a clock of their own, and quads to draw."""

import abc
from typing import Any

from ocean.arrays import Floats
from ocean.errors import SceneError
from ocean.overlays.layout import Layout, Pair
from ocean.scene.fields import MAX_TIME_S, checked_number

STEP_S = 1 / 60
MAX_PIXELS = 1e6


class Model(abc.ABC):
    """`advance` is public. The other methods here are how the renderer drives it."""

    _time = 0.0

    def advance(self, dt: float) -> None:
        """Move on by `dt` seconds. Many short calls and one long one give the same state."""
        seconds = checked_number("dt", dt, MAX_TIME_S, "s")
        if seconds < 0:
            raise SceneError(f"dt must not be negative, and is {seconds:g}")
        self._play_to(self._time + seconds)

    def _seek(self, time: float) -> None:
        """Go to any time, earlier or later."""
        self._play_to(time)

    @abc.abstractmethod
    def _play_to(self, time: float) -> None:
        """Go to that time, and set `_time`."""

    @abc.abstractmethod
    def _lay_out(self, picture: Pair) -> Layout:
        """Take its place in a picture of that size."""

    @abc.abstractmethod
    def _quads(self) -> Floats:
        """What it looks like now, from back to front."""


def checked_pixels(name: str, value: Any) -> float:
    """An argument in design pixels."""
    return checked_number(name, value, MAX_PIXELS, "px")

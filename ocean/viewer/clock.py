"""The sea's time in the viewer."""

import time
from collections.abc import Callable

from ocean.scene.fields import MAX_TIME_S


class Clock:
    """Runs with the wall clock from a starting time, and can be paused."""

    def __init__(self, start: float, wall_clock: Callable[[], float] = time.monotonic) -> None:
        self._wall_clock = wall_clock
        self.is_paused = False
        self.jump_to(start)

    def now(self) -> float:
        """In seconds."""
        elapsed = 0.0 if self.is_paused else self._wall_clock() - self._since
        return min(self._start + elapsed, MAX_TIME_S)

    def jump_to(self, seconds: float) -> None:
        """Carry on from another time."""
        self._start, self._since = seconds, self._wall_clock()

    def toggle_pause(self) -> None:
        """Stop, or go on from where it stopped."""
        self.jump_to(self.now())
        self.is_paused = not self.is_paused

"""The sea's time in the viewer."""

import time
from collections.abc import Callable

from ocean.scene.fields import MAX_TIME_S


class PlayClock:
    """Runs with a source from a starting time, and can be paused.

    A shared source is the time itself, so a pause rejoins it and a jump does nothing.
    """

    def __init__(
        self, start: float, source: Callable[[], float] = time.perf_counter, is_shared: bool = False
    ) -> None:
        self._source, self._is_shared = source, is_shared
        self._paused_at: float | None = None
        self._offset = 0.0
        self.jump_to(start)

    @property
    def is_paused(self) -> bool:
        """Whether `now` stands still."""
        return self._paused_at is not None

    def now(self) -> float:
        """In seconds."""
        if self._paused_at is not None:
            return self._paused_at
        return min(self._source() + self._offset, MAX_TIME_S)

    def jump_to(self, seconds: float) -> None:
        """Carry on from another time."""
        if not self._is_shared:
            self._offset = seconds - self._source()
            self._paused_at = seconds if self.is_paused else None

    def toggle_pause(self) -> None:
        """Stop, or go on from where it stopped."""
        now = self.now()
        self._paused_at = None if self.is_paused else now
        self.jump_to(now)

"""Times the stages of a frame."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Iterator

import moderngl


class Stopwatch:
    """Does nothing, at no cost. `StageTimer` is the one that measures."""

    def stage(self, name: str) -> contextlib.AbstractContextManager[None]:
        """Wraps the GL calls of one named stage."""
        return contextlib.nullcontext()


class StageTimer(Stopwatch):
    """Adds up each stage's seconds.

    It waits for the driver and reads a wall clock, since a software driver's timer queries
    return nonsense. On a GPU the waiting makes the stages add up to more than a frame.
    """

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx, self._is_timing = ctx, False
        self.seconds: dict[str, float] = defaultdict(float)

    @contextlib.contextmanager
    def stage(self, name: str) -> Iterator[None]:
        if self._is_timing:  # A stage within another counts as that one.
            yield
            return
        self._ctx.finish()
        start, self._is_timing = time.perf_counter(), True
        yield
        self._ctx.finish()
        self._is_timing = False
        self.seconds[name] += time.perf_counter() - start

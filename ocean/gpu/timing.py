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
        self._ctx = ctx
        self.seconds: dict[str, float] = defaultdict(float)

    @contextlib.contextmanager
    def stage(self, name: str) -> Iterator[None]:
        self._ctx.finish()
        start = time.perf_counter()
        yield
        self._ctx.finish()
        self.seconds[name] += time.perf_counter() - start

"""Times the stages of a frame."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Iterator

import moderngl

_MOST_QUERIES = 256
_UNTIMED = contextlib.nullcontext()


class Stopwatch:
    """Does nothing, at no cost. `StageTimer` is the one that measures."""

    def stage(self, name: str) -> contextlib.AbstractContextManager[None]:
        """Wraps the GL calls of one named stage."""
        return _UNTIMED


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


class GpuTimer(Stopwatch):
    """Asks the GPU for how long it worked. Timing each stage leaves out its waits for Python."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx, self._is_timing = ctx, False
        self._queries: list[moderngl.Query] = []
        self._used = 0

    @contextlib.contextmanager
    def stage(self, name: str) -> Iterator[None]:
        if self._is_timing or self._used == _MOST_QUERIES:  # OpenGL runs one at a time.
            yield
            return
        if self._used == len(self._queries):
            self._queries.append(self._ctx.query(time=True))
        self._used, self._is_timing = self._used + 1, True
        try:
            with self._queries[self._used - 1]:
                yield
        finally:
            self._is_timing = False

    def take_seconds(self) -> float:
        """Wait for the stages since the last call, and return their time."""
        used, self._used = self._queries[: self._used], 0
        return sum(query.elapsed for query in used) * 1e-9

    def forget(self) -> None:
        """Leave out the stages so far."""
        self._used = 0

"""The fixed-step clock for whatever has memory, with its bounded replay after a jump."""

import math
import time
from collections.abc import Callable, Iterable
from typing import Protocol

from ocean.progress import with_progress

# A time that is meant to be on a step may be a rounding error short of it.
_ROUNDING_STEPS = 1e-6
_FEWEST_STEPS_SHOWN = 32


def step_at(seconds: float, step_seconds: float) -> tuple[int, float]:
    """The last step at or before a time, and how far the time is toward the next, from 0 to 1."""
    steps = seconds / step_seconds
    whole = math.floor(steps + _ROUNDING_STEPS)
    return whole, max(steps - whole, 0.0)


class Simulation(Protocol):
    """A state that moves in whole steps, and whose past fades or loops."""

    def first_step(self, step: int) -> int:
        """The latest step, up to `step`, that a restart can begin at and give the same state."""

    def restart(self, step: int) -> None:
        """Forget the past, and take the state of one that begins at `step`."""

    def take_step(self, step: int) -> None:
        """Move from the step before to `step`."""


Leap = Callable[[int, int], int]
"""A quicker way from a restart at one step toward another. It returns the step that it reached."""


class Replay:
    """Brings a simulation to any step, in any order."""

    def __init__(
        self, simulation: Simulation, name: str, step: int | None = None, leap: Leap | None = None
    ) -> None:
        self._simulation, self._leap = simulation, leap
        self._name = name
        self._goal = step or 0
        self.step = step
        """Where the simulation stands, if anywhere."""

    @property
    def steps_behind(self) -> int:
        """How far short of its goal the last `go_to` stopped."""
        return 0 if self.step is None else self._goal - self.step

    def go_to(self, goal: int, seconds_allowed: float = math.inf) -> None:
        """Play on if that is possible and no more work, and else replay the past that matters.

        With `seconds_allowed` it may stop short, and carries on at the next call.
        """
        first = self._simulation.first_step(goal)
        # One that cannot keep up would never get anywhere if it were restarted for lagging.
        reached = self._goal if math.isfinite(seconds_allowed) else self.step
        if self.step is None or reached is None or self.step > goal or reached < first:
            self.step = None
            self._simulation.restart(first)
            may_leap = math.isinf(seconds_allowed)
            self.step = self._leap(first, goal) if self._leap and may_leap else first
        self._goal = goal

        deadline = time.perf_counter() + seconds_allowed
        steps = range(self.step + 1, goal + 1)
        for step in steps if math.isfinite(seconds_allowed) else self._with_progress(steps):
            self.step = None  # Ctrl-C in the middle of a step leaves a state not to be trusted.
            self._simulation.take_step(step)
            self.step = step
            if time.perf_counter() > deadline:
                break

    def _with_progress(self, steps: range) -> Iterable[int]:
        is_short = len(steps) < _FEWEST_STEPS_SHOWN
        return steps if is_short else with_progress(steps, f"replaying {self._name}", "steps")

"""`SimulationGrid`: four floats a point on the GPU, moved in fixed steps by a `Solver`."""

import abc
import functools
import math
from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np

from ocean.arrays import Floats, Size
from ocean.gpu import Bound, Device, ResourceOwner
from ocean.gpu.state import clear
from ocean.replay import Replay, step_at

# Waiting now and then keeps progress truthful, and a long replay from tripping a GPU's watchdog.
_STEPS_BETWEEN_WAITS = 64


@dataclass
class Solver(abc.ABC):
    """What a grid's points do. A solver is one kernel and one subclass of this."""

    name: str
    """What a progress bar calls it."""
    size: Size
    step_seconds: float
    memory_steps: int
    """What happened longer ago than this no longer matters."""

    @abc.abstractmethod
    def step(self, grid: "SimulationGrid", step: int) -> None:
        """Move from the step before to this one, by `grid.apply`."""

    def first_step(self, step: int) -> int:
        """Where a replay that leads to `step` begins."""
        return step - self.memory_steps

    def begin(self, grid: "SimulationGrid", step: int) -> None:
        """Give the grid its first state."""
        clear(grid.canvas)

    def leap(self, grid: "SimulationGrid", first: int, goal: int) -> int:
        """Take some steps at once after `begin`, if that is quicker. Return the step reached."""
        return first

    def disturb(self, grid: "SimulationGrid", step: int) -> None:  # noqa: B027 (it is optional)
        """Add whatever happens from outside at that step, by drawing on `grid.canvas`."""


class SimulationGrid(ResourceOwner):
    """A solver's grid. Its state at a time does not depend on which times were asked for before."""

    def __init__(self, device: Device, solver: Solver) -> None:
        super().__init__(device)
        self.solver = solver
        self.replay = Replay(self, solver.name, leap=functools.partial(solver.leap, self))
        self._queued_steps = 0
        self.state, self._spare = (self._resources.texture(solver.size) for _ in range(2))
        self._canvases = {
            texture: self._resources.framebuffer([texture]) for texture in (self.state, self._spare)
        }

    @property
    def canvas(self) -> moderngl.Framebuffer:
        """The present state, as a target to draw on."""
        return self._canvases[self.state]

    def advance_to(self, time: float, seconds_allowed: float = math.inf) -> float:
        """Go to the first step after a time. Gives how far into that step the time is, 0 to 1."""
        step, fraction = step_at(time, self.solver.step_seconds)
        self._queued_steps = 0
        self.replay.go_to(step + 1, seconds_allowed)
        return fraction

    def apply(self, kernel: str, /, *bindings: Bound, **values: Any) -> None:
        """Replace the state with what a kernel makes of it, which reads it as `state`."""
        self._device.run_kernel(kernel, self._spare, *bindings, state=self.state, **values)
        self.state, self._spare = self._spare, self.state

    def read(self) -> Floats:
        """The state as (rows, columns, 4). This waits for the GPU, so drawing never calls it."""
        width, height = self.solver.size
        return np.frombuffer(self.state.read(), np.float32).reshape(height, width, 4)

    # The rest is what `Replay` asks of a `Simulation`.

    def first_step(self, step: int) -> int:
        return self.solver.first_step(step)

    def restart(self, step: int) -> None:
        self.solver.begin(self, step)
        self.solver.disturb(self, step)

    def take_step(self, step: int) -> None:
        self.solver.step(self, step)
        self.solver.disturb(self, step)
        self._queued_steps += 1
        if self._queued_steps % _STEPS_BETWEEN_WAITS == 0:
            self._device.ctx.finish()

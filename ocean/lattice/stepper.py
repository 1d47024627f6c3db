"""`Lattice`: four floats a point on the GPU, moved in fixed steps by a `Rule`."""

import abc
import math
from dataclasses import dataclass

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Size
from ocean.gpu.shader import Inputs
from ocean.replay import Replay, step_at

_GROUP_SIDE = 16  # local_size in lattice/kernel.glsl
# Waiting now and then keeps progress truthful, and a long replay from tripping a GPU's watchdog.
_STEPS_BETWEEN_WAITS = 64


def run_kernel(device: Device, shader: str, target: moderngl.Texture, inputs: Inputs) -> None:
    """Fill a texture from a compute shader that is built on `lattice/kernel.glsl`."""
    groups = tuple(math.ceil(side / _GROUP_SIDE) for side in target.size)
    device.compute(shader, groups, {**inputs, "target": target, "target_size": target.size})


@dataclass
class Rule(abc.ABC):
    """What a lattice's points do. A rule is one compute shader and one subclass of this."""

    name: str
    """What a progress bar calls it."""
    shader: str
    """Gives a point's next value from the sampler `state`."""
    size: Size
    step_seconds: float
    memory_steps: int
    """What happened longer ago than this no longer matters."""

    @abc.abstractmethod
    def inputs(self, step: int) -> Inputs:
        """For the shader, as it works out that step."""

    def first_step(self, step: int) -> int:
        """Where a replay that leads to `step` begins."""
        return step - self.memory_steps

    def begin(self, lattice: "Lattice", step: int) -> None:
        """Give the lattice its first state."""
        lattice.canvas.clear()

    def disturb(self, lattice: "Lattice", step: int) -> None:  # noqa: B027 (it is optional)
        """Add whatever happens from outside at that step, by drawing on `lattice.canvas`."""


class Lattice:
    """Its state at a time does not depend on which times were asked for before."""

    def __init__(self, device: Device, rule: Rule) -> None:
        self.rule = rule
        self.replay = Replay(self, rule.name)
        self._device = device
        self._resources = Resources(device.ctx)
        self.state, self._spare = (self._resources.texture(rule.size) for _ in range(2))
        self._canvases = {
            texture: self._resources.framebuffer([texture]) for texture in (self.state, self._spare)
        }

    @property
    def canvas(self) -> moderngl.Framebuffer:
        """The present state, as a target to draw on."""
        return self._canvases[self.state]

    def advance_to(self, time: float, seconds_allowed: float = math.inf) -> float:
        """Go to the first step after a time. Gives how far into that step the time is, 0 to 1."""
        step, fraction = step_at(time, self.rule.step_seconds)
        self.replay.go_to(step + 1, seconds_allowed)
        return fraction

    def apply(self, shader: str, inputs: Inputs) -> None:
        """Replace the state with what a shader makes of it."""
        run_kernel(self._device, shader, self._spare, {**inputs, "state": self.state})
        self.state, self._spare = self._spare, self.state

    def read(self) -> Floats:
        """The state as (rows, columns, 4). This waits for the GPU, so drawing never calls it."""
        width, height = self.rule.size
        return np.frombuffer(self.state.read(), np.float32).reshape(height, width, 4)

    def release(self) -> None:
        """Free the GL objects."""
        self._device.unbind_target()
        self._resources.release()

    # The rest is what `Replay` asks of a `Simulation`.

    def first_step(self, step: int) -> int:
        return self.rule.first_step(step)

    def restart(self, step: int) -> None:
        self.rule.begin(self, step)
        self.rule.disturb(self, step)

    def take_step(self, step: int) -> None:
        self.apply(self.rule.shader, self.rule.inputs(step))
        self.rule.disturb(self, step)
        if step % _STEPS_BETWEEN_WAITS == 0:
            self._device.ctx.finish()

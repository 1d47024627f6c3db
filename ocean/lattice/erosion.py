"""Land's rule: running water cuts gullies and drops what it carries, and steep slopes crumble."""

from dataclasses import dataclass

from ocean.gpu.shader import Inputs
from ocean.lattice.stepper import Lattice, Rule

REPOSE = 0.78  # The tangent of 38°, as for broken rock. Also in land/cover.glsl.

_SIDE = 448
_MOST_STEPS = 160


@dataclass
class ErosionRule(Rule):
    """A point holds its height in cells, the water and the sediment that leave it, and their way.

    It runs once, from `start`, so it has steps but no time.
    """

    start: Inputs
    """For `land/unworn.comp`."""
    cutting: float = 0.0045
    """How deep a stream cuts in a step, on a slope of 1, for each unit in the root of its flow."""
    crumbling: float = 0.006
    """The share of a slope's excess over `REPOSE` that slides in a step."""

    @staticmethod
    def of(amount: float, start: Inputs) -> "ErosionRule":
        """`amount` runs from 0 to 1. The run is `memory_steps` long."""
        steps = round(amount * _MOST_STEPS)
        return ErosionRule("erosion", "land/erode.comp", (_SIDE, _SIDE), 1.0, steps, start)

    def inputs(self, step: int) -> Inputs:
        return {"cutting": self.cutting, "crumbling": self.crumbling, "repose": REPOSE}

    def first_step(self, step: int) -> int:
        return 0

    def begin(self, lattice: Lattice, step: int) -> None:
        lattice.apply("land/unworn.comp", self.start)

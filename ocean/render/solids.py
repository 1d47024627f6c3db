"""What the stages that draw land and objects share."""

from dataclasses import dataclass
from typing import Protocol

from ocean.gpu.shader import Inputs
from ocean.render.kinds import Kind
from ocean.render.plan import FramePlan


@dataclass(frozen=True)
class Immersion:
    """How much can be seen of what lies under the still sea, in metres."""

    trough: float = 0.0
    """Waves can lay it bare down to this depth."""
    sight: float = 0.0
    """A camera that may be under water sees all of it within this range."""


class Solids(Protocol):
    """A stage that draws one kind of thing that is not water."""

    kind: Kind
    shader: str
    """Shades what `draw` recorded."""

    def distance(self, plan: FramePlan) -> float:
        """None of it is nearer to the camera than this."""

    def update(self, plan: FramePlan, immersion: Immersion) -> Inputs:
        """Get ready for a frame."""

    def draw(self, inputs: Inputs) -> None:
        """Record it in the bound `surface` target."""

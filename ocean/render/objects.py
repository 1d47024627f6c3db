"""The objects stage: draws walls and paddles."""

import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.instances import Instances
from ocean.gpu.shader import Inputs
from ocean.render.boxes import Box, paddle_boxes, wall_boxes
from ocean.render.kinds import Kind
from ocean.render.plan import FramePlan
from ocean.render.solids import Immersion
from ocean.scene.ripples import Paddle, Wall

_BOX_VERTICES = 36
_ROW_FLOATS = 16


class ObjectStage:
    """Holds the boxes."""

    kind = Kind.OBJECT
    shader = "objects/object.frag"

    def __init__(
        self,
        device: Device,
        walls: tuple[Wall, ...],
        paddles: tuple[Paddle, ...],
        foot_depth: float,
    ) -> None:
        self._wall_rows = _rows(wall_boxes(walls, foot_depth))
        self._paddles = paddles
        attributes = ("centre", "half_along", "half_up", "half_across", "finish")
        self._boxes = Instances(device, "objects/box.vert", "3f 3f 3f 3f 4f", *attributes)

    def distance(self, plan: FramePlan) -> float:
        """None of them is nearer to the camera than this."""
        rows = self._rows_at(plan)
        extents = np.abs(rows[:, 3:12]).reshape(-1, 3, 3).sum(axis=1)
        beside = np.maximum(np.abs(rows[:, :3] - (0, plan.view.height, 0)) - extents, 0)
        return float(np.linalg.norm(beside, axis=1).min())

    def update(self, plan: FramePlan, immersion: Immersion) -> Inputs:
        """Move the paddles. Gives inputs for the drawing."""
        self._boxes.fill(self._rows_at(plan))
        return {}

    def draw(self, inputs: Inputs) -> None:
        """Record the objects in the bound `surface` target."""
        self._boxes.draw("objects/box.frag", inputs, vertices=_BOX_VERTICES)

    def release(self) -> None:
        """Free the GL objects."""
        self._boxes.release()

    def _rows_at(self, plan: FramePlan) -> Floats:
        moving = [box for paddle in self._paddles for box in paddle_boxes(paddle, plan.time)]
        rows = np.concatenate([self._wall_rows, _rows(moving)])
        rows[:, 0:3:2] -= plan.view.ground
        return rows


def _rows(boxes: list[Box]) -> Floats:
    return np.array([box.row() for box in boxes]).reshape(-1, _ROW_FLOATS)

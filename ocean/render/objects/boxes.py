"""Draws walls and paddles."""

import numpy as np

from ocean.arrays import Floats
from ocean.gpu import QUAD_VERTICES, Device, Mesh, ResourceOwner
from ocean.gpu.state import OPAQUE
from ocean.render.core.contract import GeometryPass
from ocean.render.core.view import View
from ocean.render.objects.material import OBJECT_MATERIAL
from ocean.render.objects.wall_geometry import Box, paddle_boxes, wall_boxes
from ocean.scene.ripples import Paddle, Wall

_VERTICES = range(6 * QUAD_VERTICES)
_LAYOUT = {"centre": 3, "half_along": 3, "half_up": 3, "half_across": 3, "material": 4}


class Boxes(ResourceOwner):
    """A `Drawable`."""

    material = OBJECT_MATERIAL

    def __init__(
        self,
        device: Device,
        walls: tuple[Wall, ...],
        paddles: tuple[Paddle, ...],
        foot_depth: float,
    ) -> None:
        super().__init__(device)
        self._rows = self._wall_rows = _rows(wall_boxes(walls, foot_depth))
        self._paddles = paddles
        self._mesh = self._resources.own(Mesh(device, "objects/box.vert", instance_layout=_LAYOUT))

    def advance(self, time: float) -> None:
        """Move the paddles."""
        moving = [box for paddle in self._paddles for box in paddle_boxes(paddle, time)]
        self._rows = np.concatenate([self._wall_rows, _rows(moving)])

    def distance(self, view: View) -> float:
        extents = np.abs(self._rows[:, 3:12]).reshape(-1, 3, 3).sum(axis=1)
        beside = np.maximum(np.abs(self._rows[:, :3] - view.camera.position) - extents, 0)
        return float(np.linalg.norm(beside, axis=1).min())

    def draw(self, geometry: GeometryPass) -> None:
        rows = self._rows.copy()
        rows[:, 0:3:2] -= geometry.ctx.view.origin_xz
        self._mesh.set_instances(rows)
        self._mesh.draw(
            geometry.target,
            "objects/box.frag",
            OPAQUE,
            _VERTICES,
            geometry.projection,
            geometry.noise,
            IS_REFLECTION=geometry.is_reflection,
        )


def _rows(boxes: list[Box]) -> Floats:
    return np.array([box.row() for box in boxes]).reshape(-1, sum(_LAYOUT.values()))

"""The cloth flags at the buoys' mastheads."""

import math

import numpy as np

from ocean.arrays import Floats
from ocean.environment.wind import WindHistory
from ocean.geometry.view import View
from ocean.gpu import QUAD_VERTICES, Device, Mesh, ResourceOwner
from ocean.gpu.state import OPAQUE
from ocean.render.core.contract import GeometryPass
from ocean.render.objects.instancing import OBJECT_SHADING, POSE_LAYOUT
from ocean.sim.cloth import COLUMNS, ROWS, ClothSolver
from ocean.sim.grid import SimulationGrid

_REACH_M = 6.0  # From a buoy's origin.
_VERTICES = range(QUAD_VERTICES * (COLUMNS - 1) * (ROWS - 1))


class Flags(ResourceOwner):
    """The cloth of some flags in one wind."""

    def __init__(self, device: Device, count: int, wind: WindHistory) -> None:
        super().__init__(device)
        solver = ClothSolver(count, wind)
        self.cloth = self._resources.own(SimulationGrid(device, solver))
        mesh = Mesh(device, "objects/flag.vert", instance_layout=POSE_LAYOUT | {"instance": 1})
        self.mesh = self._resources.own(mesh)


class HoistedFlags:
    """The `Drawable` of flags on their buoys."""

    shading_model = OBJECT_SHADING

    def __init__(self, flags: Flags, poses: Floats, levels: Floats, flying: list[int]) -> None:
        """`poses` and the water's `levels` are every body's. Those in `flying` have a flag."""
        self._cloth, self._mesh = flags.cloth, flags.mesh
        self._rows = np.column_stack([poses[flying], np.add(flying, 1)])
        self._mirrored_rows = self._rows.copy()
        self._mirrored_rows[:, 1] -= 2 * levels[flying]

    def distance(self, view: View) -> float:
        ranges = (math.dist(place, (0, view.height, 0)) for place in self._rows[:, :3])
        return max(min(ranges) - _REACH_M, 0.0)

    def draw(self, geometry: GeometryPass) -> None:
        self._mesh.set_instances(self._mirrored_rows if geometry.is_reflection else self._rows)
        self._mesh.draw(
            geometry.target,
            "objects/flag.frag",
            OPAQUE,
            _VERTICES,
            geometry.projection,
            state=self._cloth.state,
            is_lit=geometry.is_lit,
        )

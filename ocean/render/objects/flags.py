"""The cloth flags at the buoys' mastheads."""

from collections.abc import Sequence

from ocean.bodies.pose import Pose
from ocean.gpu import QUAD_VERTICES, Device, Mesh, ResourceOwner
from ocean.gpu.state import OPAQUE
from ocean.render.core.context import Tick
from ocean.render.core.contract import GeometryPass
from ocean.render.objects.pose_rows import POSE_LAYOUT, pose_rows
from ocean.sim.cloth import COLUMNS, ROWS, ClothSolver
from ocean.sim.lattice import Lattice
from ocean.waves.physics import towards
from ocean.waves.wind import Breeze

_VERTICES = range(QUAD_VERTICES * (COLUMNS - 1) * (ROWS - 1))


class Flags(ResourceOwner):
    """Some flags in one wind."""

    def __init__(self, device: Device, count: int, wind: Breeze) -> None:
        super().__init__(device)
        solver = ClothSolver(count, -towards(wind.direction) * wind.speed)
        self._cloth = self._resources.own(Lattice(device, solver))
        mesh = Mesh(device, "objects/flag.vert", instance_layout=POSE_LAYOUT)
        self._mesh = self._resources.own(mesh)

    def advance(self, tick: Tick) -> None:
        """Let them fly up to a time."""
        self._cloth.advance_to(tick.time, tick.replay_seconds)

    def draw(self, geometry: GeometryPass, buoys: Sequence[Pose]) -> None:
        """Record each in a G-buffer, on the buoy that has that pose."""
        self._mesh.set_instances(pose_rows(buoys, geometry.ctx.view))
        target, projection, cloth = geometry.target, geometry.projection, self._cloth.state
        self._mesh.draw(target, "objects/flag.frag", OPAQUE, _VERTICES, projection, state=cloth)

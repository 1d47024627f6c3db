"""Floats the buoys on the drawn surface, and draws them."""

import numpy as np

from ocean.bodies.buoyancy import float_discs
from ocean.bodies.pose import Pose
from ocean.gpu import Device, Mesh, ResourceOwner
from ocean.gpu.state import OPAQUE
from ocean.render.core.context import Tick
from ocean.render.core.contract import GeometryPass, SurfaceQuery, Waterplane
from ocean.render.core.view import View
from ocean.render.objects.buoy_mesh import HEIGHT_M, HULL_RADIUS_M, VERTEX_LAYOUT, buoy_vertices
from ocean.render.objects.flags import Flags
from ocean.render.objects.material import OBJECT_MATERIAL
from ocean.render.objects.pose_rows import POSE_LAYOUT, pose_rows
from ocean.scene.landmarks import Buoy
from ocean.waves.wind import Breeze


class Buoys(ResourceOwner):
    """The `Drawable` of one set of buoys in one wind."""

    material = OBJECT_MATERIAL

    def __init__(self, device: Device, buoys: tuple[Buoy, ...], wind: Breeze) -> None:
        super().__init__(device)
        self.poses: list[Pose] = []
        self.waterplanes = [Waterplane(buoy.position, HULL_RADIUS_M) for buoy in buoys]
        self._moorings = np.array([buoy.position for buoy in buoys])
        self._paints = np.array([buoy.colour for buoy in buoys])
        vertices, layout = (buoy_vertices(), VERTEX_LAYOUT), POSE_LAYOUT | {"paint": 3}
        hulls = Mesh(device, "objects/buoy.vert", vertices=vertices, instance_layout=layout)
        self._hulls = self._resources.own(hulls)
        self._flagged = [index for index, buoy in enumerate(buoys) if buoy.flag]
        self._flags = None
        if self._flagged:
            self._flags = self._resources.own(Flags(device, len(self._flagged), wind))

    def advance(self, tick: Tick, sea: SurfaceQuery) -> None:
        """Waves much shorter than a hull is wide cancel out under it."""
        surface = sea.snapshot(shortest_wave=HULL_RADIUS_M, near=self._moorings)
        self.poses = float_discs(surface, self._moorings, HULL_RADIUS_M)
        if self._flags:
            self._flags.advance(tick)

    def distance(self, view: View) -> float:
        offsets = [pose.position - view.camera.position for pose in self.poses]
        return max(float(np.linalg.norm(offsets, axis=1).min()) - HEIGHT_M, 0.0)

    def draw(self, geometry: GeometryPass) -> None:
        self._hulls.set_instances(
            np.hstack([pose_rows(self.poses, geometry.ctx.view), self._paints])
        )
        self._hulls.draw(
            geometry.target,
            "objects/buoy.frag",
            OPAQUE,
            range(len(buoy_vertices())),
            geometry.projection,
            geometry.noise,
            IS_REFLECTION=geometry.is_reflection,
        )
        if self._flags:
            self._flags.draw(geometry, [self.poses[index] for index in self._flagged])

"""The spray that bows throw."""

from collections.abc import Sequence

import moderngl

from ocean.bodies.afloat import Afloat
from ocean.gpu import QUAD_VERTICES, Bound, Device, Mesh, ResourceOwner
from ocean.gpu.state import TRANSLUCENT
from ocean.render.core.context import ViewContext
from ocean.render.objects.pose_rows import HULL_LAYOUT, hull_rows

LEAST_SPRAY_SPEED = 3.0  # m/s
LOOP_SECONDS = 64.0

_PUFFS = 1600


class BowSpray(ResourceOwner):
    """Its puffs are drawn as a gale's are."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        mesh = Mesh(device, "objects/bow_spray.vert", instance_layout=HULL_LAYOUT)
        self._mesh = self._resources.own(mesh)

    def draw(
        self, ctx: ViewContext, radiance: moderngl.Framebuffer, bodies: Sequence[Afloat], lit: Bound
    ) -> None:
        """Blend it over the radiance, for those that are fast enough."""
        fast = [body for body in bodies if body.speed > LEAST_SPRAY_SPEED]
        if fast and ctx.scene.water.foam:
            self._mesh.set_instances(hull_rows(fast, ctx.view))
            puffs, time = range(QUAD_VERTICES * _PUFFS), ctx.time % LOOP_SECONDS
            self._mesh.draw(
                radiance, "particles/spray.frag", TRANSLUCENT, puffs, lit, spray_time=time
            )

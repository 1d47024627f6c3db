"""Draws wakes, churned water and shadows on the still sea, for the water's shaders to look up.

The map is a picture from a camera behind and above the real one. So it has about a texel for each
pixel at any distance, and it holds whatever water the waves lift into view.
"""

import math
from collections.abc import Sequence

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.afloat import Afloat
from ocean.bodies.wake import Wake
from ocean.gpu import QUAD_VERTICES, Bindings, Device, Mesh, ResourceOwner, Size
from ocean.gpu.state import ADDITIVE
from ocean.render.core.bindings.objects import WakeMap
from ocean.render.core.bounds import DisplacementBounds
from ocean.render.core.context import ViewContext
from ocean.render.core.noise import Noise
from ocean.render.core.view import View
from ocean.render.objects.pose_rows import HULL_LAYOUT, hull_rows

_STRETCH_LAYOUT = {"fore_place": 4, "fore_run": 4, "aft_place": 4, "aft_run": 4, "hull_size": 4}
_LEAST_HEIGHT_M = 1.5
_SLACK_M = 0.5
_EDDY_REPEAT_S = 256.0


class WakeCamera(Bindings, glsl="objects/wake_camera.glsl"):
    """From the still sea to the map."""

    from_still_sea: Floats

    @staticmethod
    def of(view: View, bounds: DisplacementBounds) -> "WakeCamera":
        """Under water it looks up from below."""
        side = -1 if view.height < -bounds.vertical else 1
        pitch = side * min(side * view.camera.pitch, 0)
        axes = View(view.camera.model_copy(update={"pitch": pitch}), view.size).axes
        height = side * max(side * view.height, _LEAST_HEIGHT_M + bounds.typical_height)
        slack = _SLACK_M + bounds.vertical + abs(height - view.height)
        retreat = slack / math.sin(math.atan(view.half_extent.min()))
        eye = np.array([0, height, 0]) - retreat * axes[2]
        rows = axes / np.append(view.half_extent, 1)[:, None]
        return WakeCamera(from_still_sea=np.array([rows[:, 0], rows[:, 2], -rows @ eye]))


class WakeTargets(ResourceOwner):
    """The map's two textures."""

    def __init__(self, device: Device, size: Size) -> None:
        super().__init__(device)
        self._marks, self._heights = (self._resources.texture(size, "f2") for _ in range(2))
        self.marks = self._resources.framebuffer([self._marks])
        self.both = self._resources.framebuffer([self._marks, self._heights])

    def bindings(self, camera: WakeCamera) -> WakeMap:
        """For reading what that camera drew."""
        to_map = camera.from_still_sea
        return WakeMap(wake_marks=self._marks, wake_heights=self._heights, to_wake_map=to_map)


class WakePainter(ResourceOwner):
    """A quad for each stretch of a wake, and one for the white water around each hull."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        own = self._resources.own
        self._stretches = own(Mesh(device, "objects/wake.vert", instance_layout=_STRETCH_LAYOUT))
        self._collars = own(Mesh(device, "objects/collar.vert", instance_layout=HULL_LAYOUT))

    def draw(
        self,
        ctx: ViewContext,
        targets: WakeTargets,
        camera: WakeCamera,
        bodies: Sequence[Afloat],
        noise: Noise,
    ) -> None:
        """Start the map afresh."""
        view, quad, foam = ctx.view, range(QUAD_VERTICES), min(ctx.scene.water.foam, 1)
        targets.both.clear()
        if stretches := [_stretch_rows(body.wake, view) for body in bodies if body.wake]:
            self._stretches.set_instances(np.concatenate(stretches))
            self._stretches.draw(
                targets.both,
                "objects/wake.frag",
                ADDITIVE,
                quad,
                camera,
                noise,
                cell_texels=ctx.quality.cell_pixels,
                foam_amount=foam,
                eddy_time=ctx.time % _EDDY_REPEAT_S,
            )
        self._collars.set_instances(hull_rows(bodies, view))
        fragment = "objects/collar.frag"
        self._collars.draw(targets.marks, fragment, ADDITIVE, quad, camera, foam_amount=foam)


def _stretch_rows(wake: Wake, view: View) -> Floats:
    nodes = wake.nodes.copy()
    nodes[:, :2] -= view.origin_xz
    return np.hstack([nodes[:-1], nodes[1:], np.tile(wake.size, (len(nodes) - 1, 1))])

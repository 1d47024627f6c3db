"""Draws wakes, churned water and shadows on the still sea, for the water's shaders to look up.

The map is a picture from a camera behind and above the real one. So it has texels about as large
on the screen at any distance, and it holds whatever water the waves lift into view.
"""

import math

import numpy as np

from ocean.arrays import Bools, Floats, Size
from ocean.bodies.wake import WEDGE_SLOPE, wake_reach
from ocean.constants import GRAVITY
from ocean.geometry.view import View, turned_axes
from ocean.gpu import QUAD_VERTICES, Bindings, Device, Mesh, ResourceOwner
from ocean.gpu.state import ADDITIVE, clear
from ocean.render.core.bindings.objects import MAX_BOW_WAVES, WakeMap
from ocean.render.core.bindings.screen import Noise
from ocean.render.core.bindings.sea import DisplacementBounds
from ocean.render.core.context import ViewContext
from ocean.render.objects.instancing import HULL_LAYOUT

# Where a texel spans this many radians of the longest waves, no wave is drawn.
UNRESOLVED_RADIANS = 2.0
RING_WAVELENGTH_M = 0.7

_STRETCH_LAYOUT = {"fore_place": 4, "fore_run": 4, "aft_place": 4, "aft_run": 4, "hull_size": 4}
_LEAST_HEIGHT_M = 1.5
_SLACK_M = 0.5
_RING_HZ = math.sqrt(GRAVITY / (math.tau * RING_WAVELENGTH_M))
_EDDY_REPEAT_S = 256.0


class WakeCamera(Bindings, glsl="objects/wake_camera.glsl"):
    """From the still sea to the map."""

    from_still_sea: Floats

    @staticmethod
    def of(view: View, bounds: DisplacementBounds) -> "WakeCamera":
        """Under water it looks up from below."""
        side = -1 if view.height < -bounds.vertical else 1
        pitch = side * min(side * view.camera.pitch, 0)
        axes = turned_axes(view.camera.heading, pitch, view.camera.roll)
        height = side * max(side * view.height, _LEAST_HEIGHT_M + bounds.typical_height)
        slack = _SLACK_M + bounds.vertical + abs(height - view.height)
        across, down = view.half_extent.tolist()
        retreat = slack / math.sin(math.atan(min(across, down)))
        east, up, south = axes.T / (across, down, 1)
        return WakeCamera(from_still_sea=np.array([east, south, (0, 0, retreat) - height * up]))


class WakeTargets(ResourceOwner):
    """The map's two textures."""

    def __init__(self, device: Device, picture: Size, texel_pixels: float) -> None:
        super().__init__(device)
        size = math.ceil(picture[0] / texel_pixels), math.ceil(picture[1] / texel_pixels)
        self._marks, self._heights = (self._resources.texture(size, "f2") for _ in range(2))
        self.marks = self._resources.framebuffer([self._marks])
        self.both = self._resources.framebuffer([self._marks, self._heights])

    def bindings(self, camera: WakeCamera, raising: Floats) -> WakeMap:
        """For reading what that camera drew, with the bow waves of those rows of `HULL_LAYOUT`."""
        bow_waves = np.zeros((MAX_BOW_WAVES, 8))
        bow_waves[: len(raising)] = raising[:, :8]
        return WakeMap(
            wake_marks=self._marks,
            wake_heights=self._heights,
            to_wake_map=camera.from_still_sea,
            bow_wave_count=len(raising),
            bow_waves=bow_waves,
        )


def draw_wakes(
    ctx: ViewContext,
    targets: WakeTargets,
    camera: WakeCamera,
    stretches: Floats,
    hulls: Floats,
    noise: Noise,
) -> None:
    """Start the map afresh, with a quad for each stretch of a wake and one around each hull."""
    quads = ctx.buffers.get("wakes", Mesh, "objects/wake.vert", instance_layout=_STRETCH_LAYOUT)
    collars = ctx.buffers.get("collars", Mesh, "objects/collar.vert", instance_layout=HULL_LAYOUT)
    view, quad, foam = ctx.view, range(QUAD_VERTICES), min(ctx.scene.water.foam, 1)
    stretches = stretches.copy()
    stretches[:, 0:2] -= view.origin_xz
    stretches[:, 8:10] -= view.origin_xz

    clear(targets.both)
    quads.set_instances(stretches[_shows_waves(stretches, view)])
    quads.draw(
        targets.both,
        "objects/wake_waves.frag",
        ADDITIVE,
        quad,
        camera,
        is_wedge=True,
        cell_texels=ctx.quality.cell_pixels / ctx.quality.wake_pixels,
        sight=_sight(view),
        foam_amount=foam,
    )
    eddying = {"foam_amount": foam, "eddy_time": ctx.time % _EDDY_REPEAT_S}
    quads.set_instances(stretches)
    quads.draw(
        targets.marks,
        "objects/wake_turbulence.frag",
        ADDITIVE,
        quad,
        (camera, noise),
        is_wedge=False,
        **eddying,
    )
    collars.set_instances(hulls)
    fragment, turns = "objects/collar.frag", ctx.time * _RING_HZ % 1
    collars.draw(
        targets.marks, fragment, ADDITIVE, quad, camera, noise, ring_turns=turns, **eddying
    )


def _sight(view: View) -> tuple[float, float]:
    """The camera's height, and the length of sea in a pixel over the square of its range."""
    height = max(abs(view.height), _LEAST_HEIGHT_M)
    return height, 1 / (height * view.focal_length)


def _shows_waves(rows: Floats, view: View) -> Bools:
    fore, aft, length, beam = rows[:, :8], rows[:, 8:16], rows[:, 16], rows[:, 17]
    speeds = np.maximum(fore[:, 5], aft[:, 5])
    spread = np.hypot((aft[:, 4] - fore[:, 4]) / 2, WEDGE_SLOPE * (aft[:, 4] + length) + beam)
    nearest = np.maximum(np.hypot(*(fore[:, :2] + aft[:, :2]).T) / 2 - spread, 0)
    height, foreshortening = _sight(view)
    pixel_m = (nearest**2 + height**2) * foreshortening
    has_waves: Bools = fore[:, 4] < wake_reach(length, fore[:, 5])
    has_waves &= GRAVITY * pixel_m < UNRESOLVED_RADIANS * speeds**2
    return has_waves

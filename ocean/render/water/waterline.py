"""Probes the drawn surface close around the camera, to tell which pixels are under water."""

import moderngl
import numpy as np

from ocean.gpu import Bound, Device, ResourceOwner
from ocean.render.core.bindings.screen import ABOVE_WATER, Projection, Waterline
from ocean.render.core.bindings.sea import SeaView
from ocean.render.core.context import ViewContext

_PROBES, _TEXELS = 32, 128
_FAR_BELOW_M = -1e3
_CLEARANCE_M = 0.5  # Allows for the near plane, and for triangles that cut across a trough.


class WaterlineProbe(ResourceOwner):
    """Probes the surface at the near plane, for a camera that a crest could reach."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._probed = self._resources.texture((_PROBES, _PROBES))
        self._corners = self._resources.texture((2, 2))
        self._heights = self._resources.texture((_TEXELS, _TEXELS))
        self._far_below = self._resources.constant_texture(_FAR_BELOW_M)

    def prepare(self, ctx: ViewContext, projection: Projection, sea: SeaView) -> Waterline:
        """The surface's height over the camera.

        A profile that specialises its shaders waits for it, to spare a camera that is clear of
        the water all the passes under it.
        """
        heights = self._heights if sea.is_among_waves else self._far_below
        waterline = Waterline(waterline=heights, waterline_depth=ctx.view.near_plane(0.0))
        bindings = (projection, waterline, sea.surface)
        if ctx.profile.specialises_shaders and self._is_clear(ctx, sea, bindings):
            return ABOVE_WATER
        if sea.is_among_waves:
            self._probe(self._probed, sea, bindings)
            self._device.run_kernel("water/smooth_waterline.kernel", heights, probed=self._probed)
        return waterline

    def _is_clear(self, ctx: ViewContext, sea: SeaView, bindings: Bound) -> bool:
        if not sea.is_among_waves:
            return True
        self._probe(self._corners, sea, bindings)
        if ctx.profile.is_rehearsal:
            return ctx.view.height > _CLEARANCE_M + sea.field.significant_height / 2  # A guess.
        return bool(np.frombuffer(self._corners.read(), np.float32)[::4].max() < -_CLEARANCE_M)

    def _probe(self, target: moderngl.Texture, sea: SeaView, bindings: Bound) -> None:
        kernel = "water/waterline.kernel"
        self._device.run_kernel(kernel, target, bindings, centre_cell=sea.centre_cell)

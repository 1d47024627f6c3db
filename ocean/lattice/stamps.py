"""Adds drops to a lattice by drawing a quad for each, so the cost follows their area."""

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.instances import Instances
from ocean.lattice.basin import Basin

_SUPPORT_RADII = 5.0  # As in ripples/drop.glsl.


class Stamper:
    """Blending adds the drops in order, so overlapping ones give the same bytes every time."""

    def __init__(self, device: Device, basin: Basin) -> None:
        self._ctx = device.ctx
        self._basin = basin
        self._quads = Instances(device, "ripples/drop.vert", "4f", "drop")

    def stamp(self, canvas: moderngl.Framebuffer, drops: Floats) -> None:
        """Each row is (x, z, radius) in cells on the lattice, and a depth in metres."""
        widest = 2 * _SUPPORT_RADII * drops[:, 2].max() + 2
        copies = int(np.ceil(widest / self._basin.side)) + 1 if self._basin.wraps else 1
        canvas.use()
        self._ctx.enable_only(moderngl.BLEND)
        self._ctx.blend_func = moderngl.ONE, moderngl.ONE
        self._quads.fill(drops)
        inputs = {**self._basin.inputs, "copies": copies}
        self._quads.draw("ripples/drop.frag", inputs, vertices=6 * copies**2)

    def release(self) -> None:
        """Free the GL objects."""
        self._quads.release()

"""Adds drops to a lattice by drawing a quad for each, so the cost follows their area."""

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu import QUAD_VERTICES, Device, Mesh
from ocean.gpu.state import ADDITIVE
from ocean.sim.basin import Basin

SUPPORT_RADII = 5.0  # Past this many radii, a drop is under a ten-thousandth of its depth.


class Splatter:
    """Blending adds the drops in order, so overlapping ones give the same bytes every time."""

    def __init__(self, device: Device, basin: Basin) -> None:
        self._basin = basin
        self._quads = Mesh(device, "sim/drop.vert", instance_layout={"drop": 4})

    def splat(self, canvas: moderngl.Framebuffer, drops: Floats) -> None:
        """Each row is (x, z, radius) in cells on the lattice, and a depth in metres."""
        widest = 2 * SUPPORT_RADII * drops[:, 2].max() + 2
        copies = int(np.ceil(widest / self._basin.side)) + 1 if self._basin.wraps else 1
        self._quads.set_instances(drops)
        vertices = range(QUAD_VERTICES * copies**2)
        self._quads.draw(
            canvas, "sim/drop.frag", ADDITIVE, vertices, self._basin.maps, copies=copies
        )

    def release(self) -> None:
        """Free the GL objects."""
        self._quads.release()

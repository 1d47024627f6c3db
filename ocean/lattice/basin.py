"""`Basin`: which cells of a patch are water, and how freely it moves between them."""

from collections.abc import Callable

import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.lattice.obstacles import Slab, paddle_slab, wall_slabs
from ocean.lattice.stepper import run_kernel
from ocean.scene.ripples import Ripples

Ground = Callable[[Floats], Inputs]
"""From an origin (x, z), the inputs for `land/ground.glsl`."""

# An absorbing layer lies outside the patch, so all that is drawn is true water.
_ABSORBING_CELLS = 12
# Ripples cannot step over a band that is more than one cell wide.
_LEAST_HALF_WIDTH = 0.51  # cells


def no_ground(origin: Floats) -> Inputs:
    """A sea with no islands."""
    return {"ISLANDS": 0}


class Basin:
    """Positions on it are in cells from the lattice's corner, with x across and z down."""

    def __init__(
        self, device: Device, ripples: Ripples, water_depth: float | None, ground: Ground
    ) -> None:
        self.margin = _ABSORBING_CELLS if ripples.boundary == "absorb" else 0
        self.side = ripples.cells + 2 * self.margin
        self.wraps = ripples.boundary == "wrap"
        self._cell = ripples.size / ripples.cells
        self._centre = np.array(ripples.center)
        self._resources = Resources(device.ctx)
        cells, faces = (self._resources.texture((self.side, self.side), "f2") for _ in range(2))
        self.inputs: Inputs = {
            "WRAPS": self.wraps,
            "lattice_side": self.side,
            "margin": self.margin,
            "basin_cells": cells,
            "basin_faces": faces,
        }
        """For `ripples/basin.glsl`."""

        slabs = self._slab_rows(ripples)
        surveying = {
            **self.inputs,
            # A wrapping patch stands for the whole sea, so no one coast belongs in it.
            **(no_ground if self.wraps else ground)(self._centre),
            "slabs": self._resources.texture((2, len(slabs)), data=slabs),
            "slab_count": len(slabs) - 1,
            "cell_size": self._cell,
            "fastest_depth": water_depth if ripples.speed == "depth" else 0.0,
        }
        run_kernel(device, "ripples/survey.comp", cells, surveying)
        run_kernel(device, "ripples/faces.comp", faces, self.inputs)

    def locate(self, points: Floats) -> Floats:
        """World (x, z) as positions on the lattice."""
        places: Floats = (points - self._centre) / self._cell + self.side / 2
        return places % self.side if self.wraps else places

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _slab_rows(self, ripples: Ripples) -> Floats:
        """`slabs` in ripples/survey.comp, and a spare row, since a texture cannot be empty."""
        rows = [self._slab_row(slab, paddle_number=0) for slab in wall_slabs(ripples.walls)]
        for number, paddle in enumerate(ripples.paddles, start=1):
            rows.append(self._slab_row(paddle_slab(paddle), number))
        return np.array([*rows, [0.0] * 8], np.float32)

    def _slab_row(self, slab: Slab, paddle_number: int) -> list[float]:
        centre = (slab.centre - self._centre) / self._cell
        halves = np.array([slab.half_length, slab.half_thickness]) / self._cell
        middles = np.array([slab.along, slab.across]) @ centre
        halves = np.maximum(halves, _LEAST_HALF_WIDTH)
        return [*(middles - halves), *(middles + halves), *slab.along, paddle_number, 0.0]

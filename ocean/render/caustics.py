"""The caustics stage: follows sunlight through one wave tile to where it gathers."""

import math

import moderngl
import numpy as np

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.render.quality import Quality
from ocean.waves.cascades import TILE_SAMPLES, Cascade
from ocean.waves.field import WaveField

_WIDEST_TILE_M = 45.0  # The first cascade within this has the waves that focus on a shallow bed.
_SLOPE_LEVEL = 2  # Its shorter waves would have spread their light again.
_MARGIN_CELLS = 5  # Light comes in from the neighbouring repeats.
_BENDING = 0.25  # The turn of a ray under water, for a slope of 1.
_FOCUS = 0.62  # The deviation of a beam's convergence, at which nets of bright lines form.


class CausticStage:
    """The pattern is made at the one depth where it is sharpest, and fades above and below it."""

    def __init__(self, device: Device, field: WaveField, index: int) -> None:
        self._device = device
        self._index = index
        self._cascade = field.cascades[index]
        self._resources = Resources(device.ctx)
        self._texture = self._resources.texture((2 * TILE_SAMPLES,) * 2, "f2")
        self._texture.repeat_x = self._texture.repeat_y = True
        self._target = self._resources.framebuffer([self._texture])
        self._focal_depth = _FOCUS / (_BENDING * max(_curvature(self._cascade), 1e-9))
        self._shown: object = None

    def update(self, time: float, quality: Quality, inputs: Inputs) -> Inputs:
        """Inputs for `under/caustics.glsl`."""
        if self._index >= inputs["sloped_cascades"]:
            return NO_CAUSTICS  # Too fine to be seen from here.
        if (time, quality) != self._shown:
            self._draw(quality.caustic_cells, inputs)
            self._shown = (time, quality)
        self._texture.filter = quality.mip_filter
        return {
            "CAUSTIC_CASCADE": self._index,
            "HAS_CAUSTICS": True,
            "caustic_tile": self._texture,
            "focal_depth": self._focal_depth,
        }

    def release(self) -> None:
        """Free the GL objects."""
        self._device.unbind_target()
        self._resources.release()

    def _draw(self, cells: int, inputs: Inputs) -> None:
        ctx = self._device.ctx
        self._target.clear()
        self._target.use()
        ctx.enable_only(moderngl.BLEND)
        ctx.blend_func = moderngl.ONE, moderngl.ONE
        beams = {
            **inputs,
            "CAUSTIC_CASCADE": self._index,
            "cells": cells,
            "margin_cells": _MARGIN_CELLS,
            "slope_level": _SLOPE_LEVEL,
            "metres_a_slope": _BENDING * self._focal_depth,
        }
        side = cells + 2 * _MARGIN_CELLS
        program = self._device.program("under/beams.vert", "under/beams.frag", beams)
        program.draw(beams, vertices=2 * (side + 1), instances=side, mode=moderngl.TRIANGLE_STRIP)
        self._texture.build_mipmaps()


NO_CAUSTICS: Inputs = {"CAUSTIC_CASCADE": 0, "HAS_CAUSTICS": False}


def focusing_cascade(field: WaveField) -> int | None:
    """Its index, if there is one."""
    sizes = [cascade.tile.size for cascade in field.cascades]
    return next((index for index, size in enumerate(sizes) if size <= _WIDEST_TILE_M), None)


def _curvature(cascade: Cascade) -> float:
    """The deviation of the blurred surface's Laplacian, in 1/m."""
    k = cascade.tile.wavenumbers
    blur = 0.5 * 2**_SLOPE_LEVEL * cascade.tile.size / TILE_SAMPLES
    return math.sqrt(np.sum(cascade.variances * k**4 * np.exp(-((k * blur) ** 2))))

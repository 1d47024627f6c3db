"""Finds the water under one pixel of a drawn frame."""

import math
from dataclasses import dataclass

import numpy as np

from ocean.render.core.gbuffer import FrameTargets, MaterialClass, decode
from ocean.render.core.view import View


@dataclass(frozen=True)
class WaterHit:
    """The water that one pixel sees."""

    rest: tuple[float, float]
    """Its world (x, z) on a still sea."""
    pixel_m: float
    """The side of a square as large as the patch of it that the pixel covers."""


def water_at(targets: FrameTargets, view: View, column: int, row: int) -> WaterHit | None:
    """Read one pixel back from a frame that was drawn with its `depth` pass."""
    if not (0 <= column < view.size[0] and 0 <= row < view.size[1]):
        return None
    texel = targets.gbuffer.read((column, row, 1, 1), components=4, dtype="f4")
    hit = np.frombuffer(texel, np.float32)
    if decode(hit)[1] != MaterialClass.WATER:
        return None
    x, z, depth, stretch = hit.tolist()
    across = depth / view.focal_length
    origin_x, origin_z = view.origin_xz.tolist()
    return WaterHit((origin_x + x, origin_z + z), math.sqrt(across * max(stretch, across)))

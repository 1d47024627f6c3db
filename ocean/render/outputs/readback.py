"""Reads a frame's targets back from the GPU: whole, or the water under one pixel."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Bools
from ocean.geometry.globe import depths_of_sea, heights_over_sea
from ocean.geometry.view import View
from ocean.gpu.download import Downloads
from ocean.render.core.context import Needs
from ocean.render.core.gbuffer import FrameTargets, MaterialClass, decode

# A rasteriser moves each vertex by up to 1/256 px. That matters only in a pixel that is wider than
# this, and than so many times the waves' reach.
_COARSE_PIXEL_M, _COARSE_PIXEL_REACHES = 0.25, 10.0
_STRAY_M = 0.01


TARGETS: dict[Needs, tuple[str, int, type[Any]]] = {
    Needs.PICTURE: ("colour", 3, np.uint8),
    Needs.RADIANCE: ("radiance", 3, np.float32),
    Needs.GBUFFER: ("gbuffer", 4, np.float32),
    Needs.NORMALS: ("normals", 4, np.float32),
    Needs.FLOW: ("flow", 4, np.float32),
}
"""Which of the `FrameTargets` holds each, and the channels and the type that are read."""


class Geometry(NamedTuple):
    """The decoded G-buffer."""

    depth: NDArray[np.float32]
    mask: NDArray[np.uint8]
    is_missed: Bools
    """Water on the horizon whose sample, through a lens, was of sky."""


class Readback:
    """Reads that have been started, so that the targets can be drawn on again."""

    def __init__(self, view: View, later: View | None = None) -> None:
        self.view, self.later = view, later or view
        """The camera, and where it is once the optical flow's interval has passed."""
        self._reads: dict[Needs, Callable[[], Any]] = {}
        self._water_reach = 0.0

    def add(self, need: Needs, collect: Callable[[], Any]) -> None:
        """Take on a read that has been started."""
        self._reads[need] = cache(collect)

    def add_targets(
        self, downloads: Downloads, targets: FrameTargets, needs: Needs, water_reach: float
    ) -> None:
        """Start reading targets. No water is farther than `water_reach` from its still level."""
        self._water_reach = water_reach
        for need, (name, channels, dtype) in TARGETS.items():
            if need & needs:
                self.add(need, downloads.pixels(getattr(targets, name), channels, dtype))

    def __getitem__(self, need: Needs) -> Any:
        """Wait for one read, and return its result."""
        return self._reads[need]()

    @cached_property
    def geometry(self) -> Geometry:
        """The depths and classes, with the far water put back on the sea."""
        depth, mask = decode(self[Needs.GBUFFER])
        _settle_far_water(depth, mask, self.view, self._water_reach)
        return Geometry(depth, mask, _add_missed_water(depth, mask, self.view, self._water_reach))


def _settle_far_water(depth: NDArray[Any], mask: NDArray[Any], view: View, reach: float) -> None:
    """Near the horizon, rounding throws depths far off the sea. Those are put back on it."""
    coarse = max(_COARSE_PIXEL_M, _COARSE_PIXEL_REACHES * reach)
    is_far = (mask == MaterialClass.WATER) & (depth > coarse * view.focal_length)
    rays, drawn = view.directions_at(*np.nonzero(is_far)) @ view.axes, depth[is_far]
    heights = heights_over_sea(rays * drawn[:, None] + (0, view.height, 0), view.curvature)
    is_stray = np.abs(heights) > reach + _STRAY_M
    settled = np.where(is_stray, depths_of_sea(view.height, rays, view.curvature), drawn)
    depth[is_far] = settled
    mask[is_far] = np.where(np.isnan(settled), MaterialClass.SKY, MaterialClass.WATER)


def _add_missed_water(depth: NDArray[Any], mask: NDArray[Any], view: View, reach: float) -> Bools:
    """Through a lens, water on the horizon may get a sample of sky. Gives the pixels it mends."""
    is_missed = np.zeros(mask.shape, bool)
    if view.is_distorted and view.height > reach and not view.curvature:
        sea = depths_of_sea(view.height, view.rays(), 0.0)
        is_missed = (mask == MaterialClass.SKY) & np.isfinite(sea)
        depth[is_missed], mask[is_missed] = sea[is_missed], MaterialClass.WATER
    return is_missed


@dataclass(frozen=True)
class WaterHit:
    """The water that one pixel sees."""

    rest: tuple[float, float]
    """The water's world (x, z) on a still sea."""
    position: tuple[float, float, float]
    """Where the waves have moved it to."""
    across_m: float
    """The width of a pixel at that depth."""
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
    seen = depth * view.directions_at(row, column) @ view.axes + (0, view.height, 0)
    height = float(heights_over_sea(seen, view.curvature))
    position = (origin_x + float(seen[0]), height, origin_z + float(seen[2]))
    side = math.sqrt(across * max(stretch, across))
    return WaterHit((origin_x + x, origin_z + z), position, across, side)

"""What each quality spends. None of it changes the sea, only how finely it is drawn."""

from dataclasses import dataclass, replace
from typing import Any

import moderngl

from ocean.errors import SceneError, suggest

Offsets = tuple[tuple[float, float], ...]

PIXEL_CENTRE: Offsets = ((0.0, 0.0),)
_ROTATED_GRID: Offsets = ((0.125, 0.375), (0.375, -0.125), (-0.125, -0.375), (-0.375, 0.125))
_DIAGONAL: Offsets = ((0.25, 0.25), (-0.25, -0.25))
_FINE_GRID: Offsets = tuple(
    ((index + 0.5) / 16 - 0.5, (index * 5 % 16 + 0.5) / 16 - 0.5) for index in range(16)
)
_THUMBNAIL_PIXELS = 80_000


@dataclass(frozen=True)
class Quality:
    """One level of effort."""

    name: str
    cell_pixels: float
    """The width of a grid cell on screen."""
    filter_pixels: float
    """The width of the patch over which a sample averages the waves' slopes."""
    filter_taps: int
    """The texture reads along that patch's long axis."""
    finest_pixels: float
    """Waves too short for samples this far apart on the nearest water are left to roughness."""
    samples: Offsets
    """Where in each pixel the sea is shaded, in pixels from its centre."""
    cloud_pixels: float
    """How far apart the rays through the clouds are, in a picture of 720 rows or more."""
    cloud_steps: int
    """The samples along such a ray, and along one through light shafts."""
    dome_texels: int
    """The greatest width of the map of the sky that the water reflects."""
    mirror_pixels: float
    """The width on screen of a pixel of the reflected land."""
    caustic_cells: int
    """The beams of light along a side of the caustics' tile."""
    cpu_shares: tuple[float, float]
    """A software driver shades this share of a large picture's columns, and of its rows.

    Waves seen from the side lie in level streaks, so columns are missed far less than rows.
    """
    has_bloom: bool
    has_fine_detail: bool
    """A second, finer read for the wisps of clouds and the bubbles of foam."""
    shears_slopes: bool
    """Whether slopes follow the shear that tiles are read through."""

    @property
    def mip_filter(self) -> tuple[int, int]:
        """Blending two mip levels doubles the cost of a read, so it is kept for stills."""
        is_blended = len(self.samples) > 1
        between = moderngl.LINEAR_MIPMAP_LINEAR if is_blended else moderngl.LINEAR_MIPMAP_NEAREST
        return between, moderngl.LINEAR

    def for_open_water(self) -> "Quality":
        """With no silhouette to smooth, two samples of one read each look as four of two do."""
        if self.samples != _ROTATED_GRID:
            return self
        return replace(self, samples=_DIAGONAL, filter_taps=1, filter_pixels=0.45)

    def at_size(self, size: tuple[int, int]) -> "Quality":
        """A still as small as a thumbnail can afford the samples that a large one gets."""
        if len(self.samples) == 1 or size[0] * size[1] > _THUMBNAIL_PIXELS:
            return self
        lengths = ("cell_pixels", "filter_pixels", "finest_pixels", "mirror_pixels")
        halved: dict[str, Any] = {name: getattr(self, name) / 2 for name in lengths}
        return replace(self, samples=_FINE_GRID, **halved)


_LOW = Quality(
    name="low",
    cell_pixels=22,
    filter_pixels=0.65,
    filter_taps=1,
    finest_pixels=3.2,
    samples=PIXEL_CENTRE,
    cloud_pixels=4,
    cloud_steps=18,
    dome_texels=96,
    mirror_pixels=4,
    caustic_cells=96,
    shears_slopes=False,
    cpu_shares=(1 / 3, 2 / 3),
    has_bloom=False,
    has_fine_detail=False,
)
_MEDIUM = Quality(
    name="medium",
    cell_pixels=16,
    filter_pixels=0.65,
    filter_taps=1,
    finest_pixels=1.0,
    samples=PIXEL_CENTRE,
    cloud_pixels=2.3,
    cloud_steps=28,
    dome_texels=128,
    mirror_pixels=3,
    caustic_cells=128,
    cpu_shares=(0.5, 1.0),
    shears_slopes=True,
    has_bloom=True,
    has_fine_detail=False,
)
_HIGH = Quality(
    name="high",
    cell_pixels=13,
    filter_pixels=0.55,
    filter_taps=2,
    finest_pixels=0.4,
    samples=_ROTATED_GRID,
    cloud_pixels=2.3,
    cloud_steps=32,
    dome_texels=512,
    mirror_pixels=1.5,
    caustic_cells=256,
    cpu_shares=(1.0, 1.0),
    shears_slopes=True,
    has_bloom=True,
    has_fine_detail=True,
)
QUALITIES = {quality.name: quality for quality in (_LOW, _MEDIUM, _HIGH)}


def quality_named(name: str) -> Quality:
    """The quality of that name, in any letter case."""
    try:
        return QUALITIES[str(name).lower()]
    except KeyError:
        raise SceneError(f"unknown quality '{name}'; {suggest(str(name), QUALITIES)}") from None

"""What each quality spends. None of it changes the sea, only how finely it is drawn."""

from dataclasses import dataclass

import moderngl

from ocean.errors import SceneError, suggest

Offsets = tuple[tuple[float, float], ...]

PIXEL_CENTRE: Offsets = ((0.0, 0.0),)
_ROTATED_GRID: Offsets = ((0.125, 0.375), (0.375, -0.125), (-0.125, -0.375), (-0.375, 0.125))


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
    """How far apart on screen the rays through the clouds are."""
    cloud_steps: int
    """The samples along such a ray, and along one through light shafts."""
    dome_texels: int
    """The width of the map of the sky that the water reflects."""
    mirror_pixels: float
    """The width on screen of a pixel of the reflected land."""
    caustic_cells: int
    """The beams of light along a side of the caustics' tile."""
    has_bloom: bool

    @property
    def mip_filter(self) -> tuple[int, int]:
        """Blending two mip levels doubles the cost of a read, so it is kept for stills."""
        is_blended = len(self.samples) > 1
        between = moderngl.LINEAR_MIPMAP_LINEAR if is_blended else moderngl.LINEAR_MIPMAP_NEAREST
        return between, moderngl.LINEAR


_LOW = Quality(
    name="low",
    cell_pixels=32,
    filter_pixels=0.65,
    filter_taps=1,
    finest_pixels=3.2,
    samples=PIXEL_CENTRE,
    cloud_pixels=4,
    cloud_steps=10,
    dome_texels=96,
    mirror_pixels=4,
    caustic_cells=96,
    has_bloom=False,
)
_MEDIUM = Quality(
    name="medium",
    cell_pixels=20,
    filter_pixels=0.9,
    filter_taps=2,
    finest_pixels=3.2,
    samples=PIXEL_CENTRE,
    cloud_pixels=3,
    cloud_steps=14,
    dome_texels=128,
    mirror_pixels=3,
    caustic_cells=128,
    has_bloom=True,
)
_HIGH = Quality(
    name="high",
    cell_pixels=11,
    filter_pixels=0.55,
    filter_taps=2,
    finest_pixels=0.4,
    samples=_ROTATED_GRID,
    cloud_pixels=1.5,
    cloud_steps=32,
    dome_texels=256,
    mirror_pixels=1.5,
    caustic_cells=256,
    has_bloom=True,
)
QUALITIES = {quality.name: quality for quality in (_LOW, _MEDIUM, _HIGH)}


def quality_named(name: str) -> Quality:
    """The quality of that name, in any letter case."""
    try:
        return QUALITIES[str(name).lower()]
    except KeyError:
        raise SceneError(f"unknown quality '{name}'; {suggest(str(name), QUALITIES)}") from None

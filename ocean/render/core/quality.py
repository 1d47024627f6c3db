"""What each quality spends. None of it changes the sea, only how finely it is drawn."""

import enum
from dataclasses import dataclass, replace
from typing import Any

import moderngl

from ocean.errors import SceneError, suggest
from ocean.gpu import Bindings

Offsets = tuple[tuple[float, float], ...]

PIXEL_CENTRE: Offsets = ((0.0, 0.0),)
_ROTATED_GRID: Offsets = ((0.125, 0.375), (0.375, -0.125), (-0.125, -0.375), (-0.375, 0.125))
_DIAGONAL: Offsets = ((0.25, 0.25), (-0.25, -0.25))
_FINE_GRID: Offsets = tuple(
    ((index + 0.5) / 16 - 0.5, (index * 5 % 16 + 0.5) / 16 - 0.5) for index in range(16)
)
_THUMBNAIL_PIXELS = 80_000
_USUAL_ROWS = 720


class QualityLevel(enum.IntEnum):
    """The shaders' `QUALITY` switch. `ultra` has the shaders of `high`."""

    LOW = 0
    MEDIUM = 1
    HIGH = 2


class CloudEffort(
    Bindings, glsl=("sky/cloud_ray.glsl", "sky/cloud_scattering.glsl", "sky/crepuscular_rays.glsl")
):
    """What is spent on one ray through a slab of clouds."""

    cloud_steps: int
    cloud_lights: int
    sun_steps: int
    haze_steps: tuple[int, int]


def _effort(steps: int, lights: int, sun_steps: int, haze_steps: tuple[int, int]) -> CloudEffort:
    return CloudEffort(
        cloud_steps=steps, cloud_lights=lights, sun_steps=sun_steps, haze_steps=haze_steps
    )


@dataclass(frozen=True)
class Quality:
    """One level of effort."""

    name: str
    level: QualityLevel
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
    clouds: CloudEffort
    mirrored_clouds: CloudEffort
    """For the environment map."""
    shaft_steps: int
    """The samples along a ray through the light shafts."""
    shaft_pixels: float
    """How far apart those rays are."""
    environment_rows: int
    """The most in the map of the sky that the water reflects."""
    reflection_pixels: float
    """The width on screen of a pixel of the reflected land."""
    visibility_pixels: float
    """The width of a texel of the visibility pass, in a picture of 720 rows or more."""
    wake_pixels: float
    """The width on screen of a texel of the wake map."""
    caustic_cells: int
    """The beams of light along a side of the caustics' tile."""
    land_cell_share: float
    """The width of the land's cells against the sea's, since a skyline shows every corner."""
    tree_pixels: float
    """Trees are drawn while their spacing is this wide on screen."""
    bough_pixels: float
    """They have boughs while it is this wide."""
    boulder_pixels: float
    """Boulders are drawn while their radius is this wide."""
    least_wave_cells: float
    """The grid leaves out a cascade lower than this many cells, which moves it under a pixel."""
    spray_sprites: int
    surf_sprites: int
    """In each of their squares."""
    hull_sprites: float
    """For each pixel of a hull's length on screen. Fewer are drawn larger."""
    shutter_instants: int
    """The most that are drawn for motion blur."""
    defocus_taps: int
    """The reads across a blur circle."""
    has_fxaa: bool
    has_bubbles: bool
    """Whether, short of a gale, foam has a finer texture and white water tumbles."""
    blends_mip_levels: bool
    """Whether textures are filtered trilinearly, which doubles the cost of a read."""
    scale: float = 1.0
    """The share of the picture's width and height that is shaded."""

    @property
    def mip_filter(self) -> tuple[int, int]:
        """For a mipmapped texture's `filter`."""
        if self.blends_mip_levels:
            return moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR
        return moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR

    def for_open_water(self) -> "Quality":
        """With no silhouette to smooth, two samples of one read each look as four of two do."""
        if self.samples != _ROTATED_GRID:
            return self
        return replace(self, samples=_DIAGONAL, filter_taps=1, filter_pixels=0.45)

    def at_size(self, size: tuple[int, int]) -> "Quality":
        """A still as small as a thumbnail can afford the samples that a large one gets."""
        if self.samples != _ROTATED_GRID or size[0] * size[1] > _THUMBNAIL_PIXELS:
            return self
        lengths = ("cell_pixels", "filter_pixels", "finest_pixels", "reflection_pixels")
        halved: dict[str, Any] = {name: getattr(self, name) / 2 for name in lengths}
        return replace(self, samples=_FINE_GRID, **halved)


_LOW = Quality(
    name="low",
    level=QualityLevel.LOW,
    cell_pixels=22,
    filter_pixels=0.65,
    filter_taps=1,
    finest_pixels=3.2,
    samples=PIXEL_CENTRE,
    cloud_pixels=4,
    clouds=_effort(16, 1, 4, (2, 1)),
    mirrored_clouds=_effort(12, 1, 4, (2, 1)),
    shaft_steps=14,
    shaft_pixels=4,
    environment_rows=64,
    reflection_pixels=4,
    visibility_pixels=4,
    wake_pixels=1.6,
    caustic_cells=96,
    tree_pixels=7,
    bough_pixels=60,
    boulder_pixels=3.5,
    land_cell_share=0.75,
    least_wave_cells=0.2,
    spray_sprites=4096,
    surf_sprites=1024,
    hull_sprites=1,
    shutter_instants=7,
    defocus_taps=10,
    has_fxaa=True,
    has_bubbles=False,
    blends_mip_levels=False,
)
_MEDIUM = Quality(
    name="medium",
    level=QualityLevel.MEDIUM,
    cell_pixels=16,
    filter_pixels=0.65,
    filter_taps=1,
    finest_pixels=1.0,
    samples=PIXEL_CENTRE,
    cloud_pixels=2.3,
    clouds=_effort(19, 1, 4, (2, 1)),
    mirrored_clouds=_effort(15, 1, 4, (2, 1)),
    shaft_steps=20,
    shaft_pixels=4,
    environment_rows=128,
    reflection_pixels=3,
    visibility_pixels=4,
    wake_pixels=1.6,
    caustic_cells=128,
    tree_pixels=4.5,
    bough_pixels=50,
    boulder_pixels=2.2,
    land_cell_share=0.75,
    least_wave_cells=0.2,
    spray_sprites=6144,
    surf_sprites=1536,
    hull_sprites=1.3,
    shutter_instants=15,
    defocus_taps=16,
    has_fxaa=True,
    has_bubbles=False,
    blends_mip_levels=False,
)
_HIGH = Quality(
    name="high",
    level=QualityLevel.HIGH,
    cell_pixels=13,
    filter_pixels=0.55,
    filter_taps=2,
    finest_pixels=0.4,
    samples=_ROTATED_GRID,
    cloud_pixels=1.9,
    clouds=_effort(34, 2, 5, (4, 2)),
    mirrored_clouds=_effort(26, 1, 4, (3, 1)),
    shaft_steps=40,
    shaft_pixels=4,
    environment_rows=256,
    reflection_pixels=1.5,
    visibility_pixels=2,
    wake_pixels=1,
    caustic_cells=256,
    tree_pixels=2.5,
    bough_pixels=14,
    boulder_pixels=0.75,
    land_cell_share=0.45,
    least_wave_cells=0.0,
    spray_sprites=16384,
    surf_sprites=12288,
    hull_sprites=4,
    shutter_instants=41,
    defocus_taps=40,
    has_fxaa=False,
    has_bubbles=True,
    blends_mip_levels=True,
)
_ULTRA = replace(
    _HIGH,
    name="ultra",
    cell_pixels=2.2,
    filter_pixels=0.4,
    finest_pixels=0.25,
    samples=_FINE_GRID,
    cloud_pixels=1,
    clouds=_effort(300, 8, 9, (32, 6)),
    mirrored_clouds=_effort(80, 2, 6, (8, 2)),
    shaft_steps=160,
    shaft_pixels=2,
    environment_rows=512,
    reflection_pixels=0.75,
    visibility_pixels=1,
    caustic_cells=384,
    tree_pixels=1.5,
    bough_pixels=8,
    boulder_pixels=0.45,
    land_cell_share=1.0,
    surf_sprites=16384,
    hull_sprites=8,
    defocus_taps=160,
)
QUALITIES = {quality.name: quality for quality in (_LOW, _MEDIUM, _HIGH, _ULTRA)}


def quality_named(name: str) -> Quality:
    """The quality of that name, in any letter case."""
    try:
        return QUALITIES[str(name).lower()]
    except KeyError:
        raise SceneError(f"unknown quality '{name}'; {suggest(str(name), QUALITIES)}") from None


def texel_pixels(usual: float, rows: int) -> float:
    """Return a coarse pass's texel width. In a picture of under 720 rows it shrinks too."""
    return max(usual * min(rows / _USUAL_ROWS, 1), 1)

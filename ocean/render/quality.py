"""What each quality spends. None of it changes the sea, only how finely it is drawn."""

from dataclasses import dataclass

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


QUALITIES = {
    quality.name: quality
    for quality in (
        Quality("low", 32, 0.65, filter_taps=1, finest_pixels=3.2, samples=PIXEL_CENTRE),
        Quality("medium", 20, 0.9, filter_taps=2, finest_pixels=3.2, samples=PIXEL_CENTRE),
        Quality("high", 11, 0.55, filter_taps=2, finest_pixels=0.4, samples=_ROTATED_GRID),
    )
}


def quality_named(name: str) -> Quality:
    """The quality of that name, in any letter case."""
    try:
        return QUALITIES[str(name).lower()]
    except KeyError:
        raise SceneError(f"unknown quality '{name}'; {suggest(str(name), QUALITIES)}") from None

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
    """The most texture reads along that patch's long axis."""
    samples: Offsets
    """Where in each pixel the sea is shaded, in pixels from its centre."""


QUALITIES = {
    quality.name: quality
    for quality in (
        Quality("low", cell_pixels=24, filter_pixels=1.2, filter_taps=1, samples=PIXEL_CENTRE),
        Quality("medium", cell_pixels=14, filter_pixels=0.9, filter_taps=3, samples=PIXEL_CENTRE),
        Quality("high", cell_pixels=9, filter_pixels=0.55, filter_taps=3, samples=_ROTATED_GRID),
    )
}


def quality_named(name: str) -> Quality:
    """The quality of that name, in any letter case."""
    try:
        return QUALITIES[str(name).lower()]
    except KeyError:
        raise SceneError(f"unknown quality '{name}'; {suggest(str(name), QUALITIES)}") from None

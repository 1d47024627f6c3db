"""The schema of what stands in the sea or floats over it."""

from collections.abc import Hashable
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ocean.scene.attachments import ATTACHMENT, Contents, ReadingTable, content_of
from ocean.scene.fields import AnyCase, Colour, KeyedError, Point, Table, number

MAX_ISLANDS = 16
MAX_COASTS = 4
MAX_BUOYS = 16
MAX_CLOUD_BANKS = 8


class Island(Table):
    """Mountainous land that rises from a seabed. Its shape comes from the seed and its place."""

    position: Point
    """x and z of its middle."""
    radius: float = number(1, 50_000, "m", 400.0)
    """From its middle to its coast, on average."""
    height: float | None = number(0.1, 10_000, "m", None)
    """The summit's height above the sea. Left out, it is 0.35 of the radius."""
    erosion: float = number(0, 1, "", 0.5)
    """How long rain and rockfall have worn it, when it is loaded. 0 skips that."""


class Coast(ReadingTable):
    """Land and seabed from a height map. [Coasts and surf](coasts.md) says more."""

    file: Annotated[str, ATTACHMENT]
    """Heights in metres, negative under water: a GeoTIFF, or a .nc, .asc, .hgt, .xyz or .npy."""
    position: Annotated[Point | Literal["earth"], AnyCase] = Field(
        default=(0.0, 0.0), json_schema_extra={"alternative": '"earth"'}
    )
    """x and z of the middle of the file's grid. `"earth"` is where its coordinates put it."""
    sea_level: float = number(-12_000, 12_000, "m", 0.0)
    """The file's height that the still sea stands at: the tide."""
    cell_size: float | None = number(0.001, 100_000, "m", None)
    """The width of a cell. A .npy needs it, and in any other file it replaces the scale."""
    image: Annotated[str, ATTACHMENT] | None = None
    """An aerial picture of the same extent, with north at the top, for the land's colour."""
    positive: Annotated[Literal["up", "down"], AnyCase] | None = None
    """`"down"` for a file of depths. Left out, it is as the file says, or else up."""

    _READING_KEYS = ("file", "cell_size", "image", "positive")

    def _read(self, context: Contents) -> Hashable:
        from ocean.formats.terrain.reading import read_elevation_grid

        image = Path(self.image) if self.image else None
        return read_elevation_grid(Path(self.file), self.cell_size, image, self.positive)

    @model_validator(mode="after")
    def _has_water(self) -> Self:
        survey = content_of(self)
        lowest, highest = survey.span
        if self.position == "earth" and survey.landmarks is None:
            cause = (
                "`cell_size` replaces its coordinates" if self.cell_size else "names no projection"
            )
            raise KeyedError(("position",), f"{self.file}: cannot be put on the earth: {cause}")
        if lowest >= self.sea_level and not survey.rim_is_missing:
            raise KeyedError(
                ("file",),
                f"{self.file}: has no water: its heights run from {lowest:.4g} to {highest:.4g} m, "
                f'and `sea_level` is {self.sea_level:g} m; for depths, set positive = "down"',
            )
        return self


class Buoy(Table):
    """A navigation buoy, 2.5 m wide and 5.6 m tall, which rides the waves."""

    position: Point
    """x and z of its mooring. It goes round with the water there."""
    flag: bool = Field(default=True, strict=True)
    """Whether it flies one, in the scene's `[wind]`."""
    colour: Colour = (0.42, 0.022, 0.014)
    """Of its paint, in linear light."""


class CloudBank(Table):
    """Heaped cloud that keeps forming at one place, while the wind carries it off."""

    position: Point
    """x and z of its middle."""
    radius: float = number(50, 20_000, "m", 1500.0)
    """From its middle to its edge. It stands about half as tall."""
    altitude: float = number(0, 12_000, "m", 800.0)
    """The height of its base."""

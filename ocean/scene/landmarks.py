"""The schema of what stands in the sea or floats over it."""

from pydantic import Field

from ocean.scene.fields import Colour, Point, Table, number

MAX_ISLANDS = 16
MAX_BUOYS = 16
MAX_CLOUD_BANKS = 8


class Island(Table):
    """Mountainous land that rises from a seabed. Its shape comes from the seed and its place."""

    position: Point
    """x and z of its middle."""
    radius: float = number(1, 50_000, "m", 400.0)
    """From its middle to its coast, on average."""
    height: float | None = number(0.1, 10_000, "m", None)
    """Its summit above the sea. Left out, it is 0.35 of the radius."""
    erosion: float = number(0, 1, "", 0.5)
    """How long rain and rockfall have worn it, when it is loaded. 0 skips that."""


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

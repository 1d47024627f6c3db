"""The schema of `[earth]` and `[sky]`."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from ocean.constants import EARTH_RADIUS
from ocean.formats.panoramas import Panorama, read_panorama
from ocean.scene.attachments import ATTACHMENT, Contents, ReadingTable
from ocean.scene.fields import AnyCase, Table, UtcText, bearing, number

CloudKind = Literal["cumulus", "stratocumulus", "stratus", "cirrus", "towering"]


def _as_list(kinds: Any) -> Any:
    """A cell of a table holds several as "cumulus, cirrus"."""
    return [kind.strip() for kind in kinds.split(",")] if isinstance(kinds, str) else kinds


def _each_once(kinds: tuple[CloudKind, ...]) -> tuple[CloudKind, ...]:
    return tuple(dict.fromkeys(kinds))


_CloudKinds = Annotated[
    tuple[Annotated[CloudKind, AnyCase], ...],
    BeforeValidator(_as_list),
    AfterValidator(_each_once),
    Field(json_schema_extra={"alternative": "one of them alone"}),
]


class Earth(Table):
    """The earth's shape, and where the scene is. [Earth and sky](earth-and-sky.md) says more."""

    curved: bool = Field(default=False, strict=True)
    """Whether the horizon dips, and ships go hull down."""
    refraction: float = number(-1, 0.9, "", 0.13)
    """How the air bends a level ray. The radius in effect is 6,371 km / (1 − this)."""
    latitude: float | None = number(-90, 90, "degrees", None)
    """Of the origin, north of the equator. It also tilts the stars."""
    longitude: float | None = number(-180, 360, "degrees", None)
    """Of the origin, east of Greenwich."""


def curvature_of(earth: Earth) -> float:
    """One over the radius in effect, in 1/m."""
    return (1 - earth.refraction) / EARTH_RADIUS if earth.curved else 0.0


class Sky(ReadingTable):
    """The sun, the moon, the clouds, the air and the exposure."""

    utc: UtcText | None = None
    """The moment at time 0, such as `"2026-06-21T19:30"`. It places the sun, the moon and the
    stars, and overrides their own keys."""
    sun_elevation: float = number(-90, 90, "degrees", 30.0)
    """The sun's height above the horizon. Twilight ends at -18."""
    sun_azimuth: float = bearing(20.0)
    """The sun's compass bearing."""
    moon_elevation: float | None = number(-90, 90, "degrees", None)
    """The moon's height above the horizon. Left out, there is no moon."""
    moon_azimuth: float = bearing(0.0)
    """The moon's compass bearing."""
    moon_phase: float = number(0, 1, "", 1.0)
    """The share of its disc that is lit: 0 is new, and 1 is full."""
    cloud_cover: float = number(0, 1, "", 0.0)
    """The share of the sky that clouds cover, over a wide region. They drift with the wind."""
    clouds: _CloudKinds = ("cumulus",)
    """The kinds of cloud. Each is a layer, and they share the cover."""
    cloud_altitude: float = number(200, 12_000, "m", 1800.0)
    """The height of the lowest base. Higher clouds are also larger. Cirrus is at 8 km or more."""
    visibility: float = number(100, 300_000, "m", 100_000.0)
    """The distance at sea level over which haze leaves 2% of a contrast."""
    fog_height: float | None = number(1, 3000, "m", None)
    """The haze is even up to here, and thins above. Left out, thick haze lies low."""
    image: Annotated[str, ATTACHMENT] | None = None
    """An equirectangular .exr or .hdr panorama. It replaces the sky, and lights everything."""
    image_heading: float = bearing(0.0)
    """The compass bearing of its middle column."""
    exposure: float = number(-10, 10, "stops", 0.0)
    """Brightens or darkens the picture from the exposure that suits the light."""

    _READING_KEYS = ("image",)

    def _read(self, context: Contents) -> Panorama | None:
        return read_panorama(Path(self.image)) if self.image else None

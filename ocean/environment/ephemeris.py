"""Where the sun, the moon and the stars stand, and which of them lights the sea."""

import datetime
import functools
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ocean.formats.chart import Chart
from ocean.memo import remember_last
from ocean.scene import Scene
from ocean.scene.attachments import content_of
from ocean.scene.places import needed_chart
from ocean.waves.physics import towards

if TYPE_CHECKING:
    import ephem

Direction = tuple[float, float, float]

NADIR: Direction = (0.0, -1.0, 0.0)

_FULL_MOONLIGHT = 2.1e-6  # Against the sun's.
_MOON_COLOUR = np.array([1.06, 1.0, 0.88])
# Between these elevations of the sun, in degrees, the moon takes over. The highest cloud has
# lost the sun by the first.
_MOON_TAKES_OVER = (-6.0, -7.5)
_USUAL_LATITUDE, _USUAL_SIDEREAL_ANGLE = 45.0, 1.5  # degrees, rad: Orion stands in the south.
_SECONDS_A_DAY = 86_400


@dataclass(frozen=True)
class Ephemeris:
    """Directions are unit vectors toward where each is seen, with refraction."""

    sun: Direction
    moon: Direction = NADIR
    moon_phase: float = 0.0
    """The share of its disc that is lit."""
    sidereal_angle: float = _USUAL_SIDEREAL_ANGLE
    """The right ascension that is on the meridian, in radians."""
    latitude: float = _USUAL_LATITUDE
    day: float | None = None
    """As ephem counts them."""

    @property
    def sun_elevation(self) -> float:
        """In degrees."""
        return math.degrees(math.asin(self.sun[1]))

    @property
    def moon_phase_angle(self) -> float:
        """At the moon, between the sun and the eye, in radians."""
        return math.acos(2 * self.moon_phase - 1)

    @property
    def moonlight(self) -> tuple[float, ...]:
        """The moon's irradiance over the air, against the sun's (Krisciunas and Schaefer 1991)."""
        angle = math.degrees(self.moon_phase_angle)
        dimming = 10 ** (-0.4 * (0.026 * angle + 4e-9 * angle**4)) if self.moon_phase else 0.0
        return tuple((_FULL_MOONLIGHT * dimming * _MOON_COLOUR).tolist())

    @property
    def are_lamps_lit(self) -> bool:
        """From sunset to sunrise."""
        return self.sun[1] < 0

    @property
    def is_night(self) -> bool:
        """Whether the moon stands in for the sun, as the light that casts shadows and glitters."""
        return self.sun_elevation < _MOON_TAKES_OVER[0]

    @property
    def key_direction(self) -> Direction:
        """Toward that light."""
        return self.moon if self.is_night else self.sun

    @property
    def key_strength(self) -> tuple[float, ...]:
        """The irradiance over the air from the sun or, at night, the moon."""
        if not self.is_night:
            return (1.0, 1.0, 1.0)
        start, end = _MOON_TAKES_OVER
        share = min((self.sun_elevation - start) / (end - start), 1)
        return tuple(share * each for each in self.moonlight)


def direction_of(elevation: float, azimuth: float) -> Direction:
    """From degrees."""
    east, south = (towards(azimuth) * math.cos(math.radians(elevation))).tolist()
    return east, math.sin(math.radians(elevation)), south


def ephemeris_at(scene: Scene, time: float) -> Ephemeris:
    """Return the sky's positions, which step once a second (0.004°) so that tables can be kept."""
    if scene.sky.utc and not scene.sky.image:
        return _observed(scene.sky.utc, needed_chart(scene), round(time))
    return _fixed(scene)


@remember_last
def _fixed(scene: Scene) -> Ephemeris:
    sky, latitude = scene.sky, scene.earth.latitude
    if sky.image:
        found = content_of(sky)
        return Ephemeris(direction_of(found.sun_elevation, found.sun_azimuth + sky.image_heading))
    has_moon = sky.moon_elevation is not None
    return Ephemeris(
        direction_of(sky.sun_elevation, sky.sun_azimuth),
        direction_of(sky.moon_elevation or 0, sky.moon_azimuth) if has_moon else NADIR,
        sky.moon_phase * has_moon,
        latitude=_USUAL_LATITUDE if latitude is None else latitude,
    )


@functools.lru_cache(maxsize=2)
def _observed(utc: str, earth: Chart, seconds: int) -> Ephemeris:
    import ephem

    # By a difference of dates, since ephem's own calendar is Julian before 1582.
    epoch = datetime.datetime(2000, 1, 1)
    since = (datetime.datetime.fromisoformat(utc) - epoch).total_seconds() + seconds
    observer = ephem.Observer()
    observer.lat, observer.lon = math.radians(earth.latitude), math.radians(earth.longitude)
    observer.date = day = ephem.Date(epoch) + since / _SECONDS_A_DAY
    moon = ephem.Moon(observer)
    sun, sidereal_angle = _seen(ephem.Sun(observer)), float(observer.sidereal_time())
    return Ephemeris(sun, _seen(moon), moon.moon_phase, sidereal_angle, earth.latitude, day)


def _seen(body: "ephem.Body") -> Direction:
    return direction_of(math.degrees(body.alt), math.degrees(body.az))

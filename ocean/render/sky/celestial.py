"""The discs of the sun and the moon, and the stars."""

import functools
import itertools
import math
from dataclasses import replace

import numpy as np

from ocean.arrays import Box, Floats
from ocean.environment.ephemeris import Direction, Ephemeris
from ocean.geometry.boxes import covering
from ocean.gpu import QUAD_VERTICES, Bindings, Device, Mesh, ResourceOwner
from ocean.gpu.state import ADDITIVE
from ocean.memo import remember_last
from ocean.render.core.bindings.sky import Light
from ocean.render.core.classify import Shading
from ocean.render.core.context import ViewContext
from ocean.render.sky.cloud_march import CloudView
from ocean.world.state import Moment

_LOWEST_REFRACTED = -0.8  # degrees. Bennett's formula turns back below about -1.7.
_DISC_DEGREES, _DISC_MARGIN_PIXELS = 0.533, 2.0
_CUBE = np.array(list(itertools.product((-1, 1), repeat=3)))
_FAR_M = 1e6

_SUN_MAGNITUDE = -26.74
_FIRST_STARS = -3.0  # The sun's elevation in degrees, when the brightest begin to show.
_FAINT_STARS, _FAINTEST_MAGNITUDE, _BRIGHTEST_UNNAMED = 9000, 6.5, 2.8
_MORE_A_MAGNITUDE = 3.1  # Each magnitude has this many times the stars of the one before.
_SPECTRAL_CLASSES = "OBAFGKM"
_BLUEST, _REDDEST = (0.72, 0.95, 1.5), (1.45, 0.92, 0.5)
_GALACTIC_POLE = (math.radians(192.86), math.radians(27.13))
_GALACTIC_FLATTENING = 0.45  # Faint stars crowd toward the Milky Way.
_PLANETS = ("Mercury", "Venus", "Mars", "Jupiter", "Saturn")
_PLANET_CLASS = "G"
_LAYOUT = {"star_place": 3, "star_light": 3}


class Discs(Bindings, glsl="sky/discs.glsl"):
    """A panorama has its own."""

    HAS_MOON: bool
    sun_disc: Direction
    moon_disc: Direction
    flattenings: tuple[float, float]
    moon_lit_from: tuple[float, ...]
    moonlight: tuple[float, ...]


@remember_last
def discs(ephemeris: Ephemeris) -> Discs:
    """The moon's lit side faces the sun, whatever its phase."""
    sun, moon = np.array(ephemeris.sun), np.array(ephemeris.moon)
    sunward = sun - (sun @ moon) * moon
    sunward /= max(float(np.linalg.norm(sunward)), 1e-9)
    angle = ephemeris.moon_phase_angle
    return Discs(
        HAS_MOON=ephemeris.moon_phase > 0,
        sun_disc=ephemeris.sun,
        moon_disc=ephemeris.moon,
        flattenings=(_flattening(ephemeris.sun), _flattening(ephemeris.moon)),
        moon_lit_from=tuple((math.sin(angle) * sunward - math.cos(angle) * moon).tolist()),
        moonlight=ephemeris.moonlight,
    )


def _flattening(centre: Direction) -> float:
    """The air lifts a disc's lower limb more than its upper one."""
    elevation = min(max(math.degrees(math.asin(centre[1])), _LOWEST_REFRACTED), 45)
    lower, upper = (_refraction(elevation + side * _DISC_DEGREES / 2) for side in (-1, 1))
    return _DISC_DEGREES / (_DISC_DEGREES + lower - upper)


def _refraction(seen: float) -> float:
    """In degrees, at an apparent elevation in degrees (Bennett 1982)."""
    return 1 / math.tan(math.radians(seen + 7.31 / (seen + 4.4))) / 60


def shows_stars(moment: Moment) -> bool:
    """Whether it is dark enough."""
    return moment.ephemeris.sun_elevation < _FIRST_STARS and not moment.scene.sky.image


def boxes_of_discs(ctx: ViewContext) -> list[Box]:
    """Return the pixels that the sun and the moon can cover, as boxes that do not overlap."""
    view, ephemeris, corners = ctx.view, ctx.ephemeris, []
    shining = [ephemeris.sun] * (not ctx.scene.sky.image) + [ephemeris.moon] * (
        ephemeris.moon_phase > 0
    )
    reach = math.radians(_DISC_DEGREES) + _DISC_MARGIN_PIXELS / view.focal_lengths.min()
    for direction in shining:
        if (view.edge_normals @ direction).min() > -reach:
            corners.append(view.camera.position + _FAR_M * (direction + reach * _CUBE))
    flat = replace(view, curvature=0.0)
    return covering(flat.boxes_around(np.array(corners)), 0) if corners else []


class Stars(ResourceOwner):
    """Each is a soft dot that holds its whole irradiance, so a long lens shows more of them."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._mesh = self._resources.own(Mesh(device, "sky/star.vert", instance_layout=_LAYOUT))
        self._hour: float | None = math.nan

    def draw(self, ctx: ViewContext, shading: Shading, light: Light, clouds: CloudView) -> None:
        """Add them to the sky's pixels."""
        ephemeris = ctx.ephemeris
        hour = None if ephemeris.day is None else round(24 * ephemeris.day)
        if hour != self._hour:
            planets = np.empty((0, 6)) if hour is None else _planets(hour / 24)
            self._mesh.set_instances(np.concatenate([_fixed_stars(), planets]))
            self._hour = hour
        self._mesh.draw(
            shading.target,
            "sky/star.frag",
            ADDITIVE,
            range(QUAD_VERTICES),
            (shading.screen, light, clouds),
            sky_to_world=_sky_axes(ephemeris),
            moon_disc=ephemeris.moon,
            sample_weight=shading.weight,
        )


def _sky_axes(ephemeris: Ephemeris) -> Floats:
    """Return rows that point to the equinox, 6 h of right ascension and the pole, in the world."""
    latitude, angle = math.radians(ephemeris.latitude), ephemeris.sidereal_angle
    pole = np.array([0, math.sin(latitude), -math.cos(latitude)])
    meridian, east = np.array([0, math.cos(latitude), math.sin(latitude)]), np.array([1, 0, 0])
    cosine, sine = math.cos(angle), math.sin(angle)
    return np.array([cosine * meridian - sine * east, sine * meridian + cosine * east, pole])


def _unit(ascension: float, declination: float) -> Floats:
    level = math.cos(declination)
    return np.array(
        [level * math.cos(ascension), level * math.sin(ascension), math.sin(declination)]
    )


def _rows(places: Floats, magnitudes: Floats, redness: Floats) -> Floats:
    colours = np.add(_BLUEST, np.outer(redness, np.subtract(_REDDEST, _BLUEST)))
    return np.column_stack([places, colours * 10 ** (0.4 * (_SUN_MAGNITUDE - magnitudes[:, None]))])


def _named(bodies: list[tuple[float, float, float, str]]) -> Floats:
    """From a right ascension, a declination, a magnitude and a spectral class each."""
    places = np.array([_unit(ascension, declination) for ascension, declination, *_ in bodies])
    classes = np.array([_SPECTRAL_CLASSES.find(body[3]) for body in bodies]).clip(min=0)
    return _rows(places, np.array([body[2] for body in bodies]), classes / len(_SPECTRAL_CLASSES))


def _planets(day: float) -> Floats:
    import ephem

    planets = [getattr(ephem, name)(day) for name in _PLANETS]
    return _named([(each.ra, each.dec, each.mag, _PLANET_CLASS) for each in planets])


@functools.cache
def _fixed_stars() -> Floats:
    import ephem.stars

    known = [ephem.star(name, ephem.J2000) for name in ephem.stars.stars]
    # Some go by two names.
    once = {(round(each.a_ra, 3), round(each.a_dec, 3)): each for each in known}.values()
    named = _named([(each.a_ra, each.a_dec, each.mag, each._spect[0]) for each in once])
    random, pole = np.random.Generator(np.random.PCG64(1)), _unit(*_GALACTIC_POLE)
    places = random.normal(size=(_FAINT_STARS, 3))
    places -= _GALACTIC_FLATTENING * np.outer(places @ pole, pole)
    places /= np.linalg.norm(places, axis=1, keepdims=True)
    ranks, redness = random.random((2, _FAINT_STARS))
    magnitudes = _FAINTEST_MAGNITUDE + np.log(ranks) / math.log(_MORE_A_MAGNITUDE)
    return np.concatenate([named, _rows(places, magnitudes.clip(min=_BRIGHTEST_UNNAMED), redness)])

"""The ship's hull, from lines that run from the transom to the stem, and the marks on it."""

import numpy as np
from numpy.typing import ArrayLike

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.lettering import lettering
from ocean.bodies.models.mesh_builder import MeshBuilder

DECK_M, FORECASTLE_M = 6.0, 10.0
DECK_COAT = (y.WORN, (0.075, 0.032, 0.025))

_HALF_BEAM_M, _DRAFT_M, _BULWARK_M = 14.0, 9.0, 1.0
_STATIONS = (1 - np.cos(np.linspace(0, np.pi, 65))) / 2
_SHEER = DECK_M + _BULWARK_M + (FORECASTLE_M - DECK_M) * np.clip((_STATIONS - 0.86) / 0.04, 0, 1)
_MARKS = (y.WORN, (0.62, 0.62, 0.58))
_PROUD_M = 0.08  # Paint stands this far off the plating, so that it is not lost in it.
_RAKE_ROUNDS = 4
_DRAFT_MARKS_Z = (-78.0, 0.0, 80.0)


def build_hull(builder: MeshBuilder) -> None:
    """Add the plating and the deck."""
    bottom = [_line(height) for height in (-9, -8.6, -7.8, -6.4, -4.5, -2.5, -1, 0, 1.3)]
    sides = [_line(1.3 + (_SHEER - 1.3) * share) for share in np.linspace(0, 1, 6)]
    antifouling = (y.WORN, (0.2, 0.035, 0.025))
    builder.sheet([bottom[0] * (0, 1, 1), bottom[0]], antifouling, both_sides=True)
    for lines, coat in ((bottom, antifouling), (sides, (y.WORN_PAINT, y.PLAIN))):
        builder.sheet(lines, coat, both_sides=True)
        stern = np.array(lines)[:, 0]
        builder.sheet([stern, stern * (0, 1, 1)], coat, both_sides=True)
    builder.sheet([deck_edge(), deck_edge() * (0, 1, 1)], DECK_COAT, both_sides=True)
    builder.blob((0, -4.6, -82), (2.4, 3.8, 7.5), antifouling)
    _mark(builder)


def deck_edge() -> Floats:
    """On the starboard side, from the stern to the bow."""
    return _line(_SHEER - _BULWARK_M)


def on_the_side(heights: ArrayLike, z: ArrayLike) -> Floats:
    """Return the points of the starboard plating at those heights and stations."""
    heights, z = np.broadcast_arrays(heights, z)
    stations = (90 - z) / 180
    for _ in range(_RAKE_ROUNDS):
        stations = stations + (_plating(stations, heights)[..., 2] - z) / 180
    return _plating(stations, heights)


def _line(height: Floats | float) -> Floats:
    return _plating(_STATIONS, height)


def _plating(s: Floats, height: Floats | float) -> Floats:
    """The hull is finer below at both ends, and flares at the bow."""
    up = (height + _DRAFT_M + 0 * s) / (DECK_M + _BULWARK_M + _DRAFT_M)
    entrance = np.clip((1 - s) / (0.34 - 0.15 * up**2), 0, 1)
    run = np.clip((s + 0.3 * (up - 0.42)) / 0.22, 0, 1)
    bilge = np.sqrt(1 - np.clip(1 - 6 * up, 0, 1) ** 2) * 0.2 + 0.8
    half = _HALF_BEAM_M * (1 - (1 - entrance) ** 2) ** 0.8 * (1 - (1 - run) ** 2.5) * bilge
    raked = 6 * s**8 * (1 - np.clip((up - 0.55) / 0.7, 0, 1) ** 1.3)
    return np.stack([half, height + 0 * s, 90 - 180 * s + raked], axis=-1)


def _mark(builder: MeshBuilder) -> None:
    """Draft marks in metres and decimetres, the name at the bow, and the owner's amidships."""
    marks = [("SEA LANE", 8.4, -74.0, 1.0), ("OCEAN", 2.6, -4.0, 3.2)]
    for decimetres in range(92, 122, 2):
        text = str(decimetres % 10) if decimetres % 10 else f"{decimetres // 10}M"
        marks += [(text, decimetres / 10 - _DRAFT_M, z, 0.13) for z in _DRAFT_MARKS_Z]
    for text, foot, middle, size in marks:
        right, up = np.moveaxis(size * lettering(text), -1, 0)
        for side in (-1, 1):
            corners = on_the_side(foot + up, middle - side * right) + np.array([_PROUD_M, 0, 0])
            builder.quads(corners * (side, 1, 1), _MARKS)

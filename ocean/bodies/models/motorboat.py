"""A planing boat with a deep-V hull: an open one of 7 m, or a cabin cruiser of 16 m."""

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder, Vessel, between, curve
from ocean.bodies.models.parts import fittings
from ocean.bodies.models.parts.cabin import Cabin, rounded_plan
from ocean.bodies.models.parts.people import person
from ocean.bodies.models.variety import Variety

_PAINTS = (
    (0.012, 0.045, 0.16),
    y.WHITE,
    y.WHITE,
    (0.4, 0.02, 0.02),
    (0.015, 0.015, 0.02),
    (0.1, 0.3, 0.4),
)
_CRUISER_SCALE = np.array([1.85, 2.1, 2.45])
_SOLE_M = 0.12
_FOREDECK = 27  # The station at which the cockpit ends.
_VINYL, _NON_SLIP = (y.MATT, (0.62, 0.56, 0.46)), (y.MATT, (0.5, 0.5, 0.47))
_WHITE, _RAIL = (y.GLOSS, y.WHITE), (y.METAL, y.STEEL)


def build(variety: Variety) -> Vessel:
    """Build a motorboat of the variety's length."""
    builder, is_cruiser = MeshBuilder(variety), (variety.length or 0) > 10
    with builder.at((0, 0, 0), _CRUISER_SCALE if is_cruiser else 1):
        _hull(builder)
    (_cabins if is_cruiser else _open_cockpit)(builder)
    return builder.build("motorboat", _PAINTS, gravity=0.25)


def _hull(builder: MeshBuilder) -> None:
    """Its lines run from the transom to the stem."""
    s = np.sin(np.linspace(0, np.pi / 2, 49))
    keel = np.column_stack([0 * s, -0.42 + 0.62 * s**9, 2.9 - 5.75 * s])
    chine = np.column_stack([1.06 * (1 - s**3.6), -0.05 + 0.5 * s**3.5, 2.9 - 6.0 * s])
    breadth = curve(s, 1.16, 1.26, 1.3, 1.3) * (1 - s**5) ** 0.8
    sheer = np.column_stack([breadth, curve(s, 0.72, 0.74, 0.95, 1.08), 2.98 - 6.48 * s])
    topsides = between(chine, sheer, *np.linspace(0, 1, 9))
    topsides[..., 0] *= 1 - 0.3 * np.outer(np.sin(np.linspace(0, np.pi, 9)), s**3)  # The flare.
    builder.sheet(between(keel, chine, 0, 0.5, 1), _WHITE, both_sides=True)
    builder.sheet(topsides[:2], _WHITE, both_sides=True)
    builder.sheet(topsides[1:8], (y.PAINT, y.PLAIN), both_sides=True)
    builder.sheet(topsides[7:], _WHITE, both_sides=True)
    stern = np.array([keel[0], *topsides[:, 0]])
    builder.sheet([stern, stern * (0, 1, 1)], _WHITE, both_sides=True)
    builder.tube(sheer, 0.028, (y.MATT, y.BLACK), 6, both_sides=True)
    _deck(builder, sheer)


def _deck(builder: MeshBuilder, sheer: Floats) -> None:
    aft, fore = sheer[: _FOREDECK + 1], sheer[_FOREDECK:]
    coaming = aft + np.array([-0.17, 0.04, 0])
    sole = coaming * (0.72, 0, 1) + (0, _SOLE_M, 0)
    sole[:, 1] = np.maximum(sole[:, 1], coaming[:, 1] - 0.62)
    builder.sheet([aft, coaming], _WHITE, both_sides=True)
    builder.sheet([coaming, sole], _WHITE, both_sides=True)
    builder.sheet([sole, sole * (0, 1, 1)], _NON_SLIP, both_sides=True)
    crown = [
        fore * (share, 1, 1) + np.outer(fore[:, 0], (0, 0.13, 0)) * (1 - share**2)
        for share in (1, 0.8, 0.4, 0)
    ]
    builder.sheet(crown, _WHITE, both_sides=True)
    edge = np.array(crown)[:, 0]
    builder.sheet([edge, edge * (0.6, 0, 1) + (0, sole[-1, 1], 0)], _WHITE, both_sides=True)
    builder.blob((0, 0.42, 2.62), (1.02, 0.33, 0.33), _WHITE, 0.25)
    builder.blob((0, 0.52, 2.15), (0.85, 0.09, 0.26), _VINYL, 0.4)
    builder.blob((0, 0.78, 2.4), (0.85, 0.17, 0.08), _VINYL, 0.4)
    rail = sheer[16:] * (0.9, 1, 0.985)
    rail[:, 1] += 0.3 * np.minimum(np.arange(len(rail)) / 2, 1) ** 0.5
    builder.tube(rail, 0.014, _RAIL, 6, both_sides=True)
    for post in (4, 9, 15, 24):
        builder.tube([rail[post], sheer[16 + post] * (0.93, 1, 0.985)], 0.011, _RAIL, 6, True)


def _open_cockpit(builder: MeshBuilder) -> None:
    fittings.console(builder)
    builder.blob((0, 0.6, -0.72), (0.36, 0.08, 0.22), _VINYL, 0.4)
    builder.blob((0, 0.42, 1.0), (0.42, 0.3, 0.2), _WHITE, 0.3)
    builder.blob((0, 0.76, 1.0), (0.45, 0.07, 0.23), _VINYL, 0.4)
    with builder.at((0, 0.82, 0.92)):
        person(builder)
    with builder.at((0, 0, 2.9)):
        fittings.outboard(builder)
    if canvas := builder.variety.pick((None, y.WHITE, (0.015, 0.03, 0.1))):
        builder.blob((0, 2.2, 0.35), (0.8, 0.04, 1.1), (y.MATT, canvas), 0.3)
        for foot, head in ((-0.4, -0.5), (0.2, 1.1)):
            builder.tube([(0.48, _SOLE_M, foot), (0.62, 2.2, head)], 0.02, _RAIL, 6, True)


def _cabins(builder: MeshBuilder) -> None:
    """Add a saloon with a raked screen, and a flying bridge over it."""
    trunk = Cabin(builder, rounded_plan(1.6, -5.8, -1, 3.8, 4), (2.0, 2.65), _WHITE, (1.2, 0.3, 0))
    trunk.roof(0, 0.03)
    plan = rounded_plan(1.85, -4.2, 3.6, 2.2, 4)
    Cabin(builder, plan, (1.5, 2.3), _WHITE)
    builder.block((-1.5, 0.3, -1), (1.5, 1.5, 3.6), _WHITE)
    saloon = Cabin(builder, plan, (2.3, 3.5), _WHITE, (2.0, 0.3, 0))
    saloon.windows(0.25, 0.95, 2.0, share=0.92)
    saloon.roof(0.12)
    plan = rounded_plan(1.65, -1.4, 5.4, 1.3, 4)
    Cabin(builder, plan, (3.5, 3.62), _WHITE).roof(0.1, 0.05)
    coaming = Cabin(
        builder, rounded_plan(1.6, -1.3, 2.6, 1.3, 4), (3.6, 4.4), _WHITE, (0.8, 0.1, 0.9)
    )
    coaming.stripe(0.55, 0.8, (y.GLASS, y.TINTED))
    rail = [(1.65, 3.65, 2.4), (1.65, 3.65, 5.4), (0, 3.65, 5.4)]
    builder.railing(rail, _RAIL, both_sides=True, height=0.7)
    builder.tube([(1.55, 3.6, 2.2), (1.3, 5.6, 3.2), (0, 5.7, 3.3)], 0.13, _WHITE, both_sides=True)
    with builder.at((0, 5.7, 3.2), 0.4):
        fittings.radar_mast(builder, _WHITE)
    with builder.at((0.5, 3.95, 0.9)):
        person(builder, jacket=5)
    builder.block((-1.9, 0.3, 7.0), (1.9, 0.4, 7.9), (y.MATT, (0.42, 0.31, 0.2)))

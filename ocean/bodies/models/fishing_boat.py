"""An 18 m trawler, with its wheelhouse forward, and a net drum under a gantry aft."""

import numpy as np

from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import Coat, MeshBuilder, Vessel, curve
from ocean.bodies.models.parts import fittings
from ocean.bodies.models.parts.cabin import HOUSE_COAT, Cabin, rounded_plan
from ocean.bodies.models.parts.fittings import IRON
from ocean.bodies.models.parts.lines import MARKS, STATIONS, Lines
from ocean.bodies.models.parts.people import person
from ocean.bodies.models.variety import Variety

_PAINTS = (
    (0.015, 0.09, 0.28),
    (0.33, 0.025, 0.02),
    (0.02, 0.13, 0.07),
    (0.6, 0.6, 0.56),
    (0.08, 0.3, 0.42),
    (0.016, 0.016, 0.02),
)
_SPARS = ((0.6, 0.2, 0.02), (0.6, 0.59, 0.54), (0.55, 0.4, 0.05), (0.03, 0.1, 0.25))
_NETS = ((0.02, 0.16, 0.11), (0.4, 0.12, 0.02), (0.03, 0.08, 0.2))
_BOXES = ((0.03, 0.12, 0.4), (0.55, 0.4, 0.03), (0.4, 0.4, 0.38), (0.45, 0.04, 0.02))
_SHEER = curve(STATIONS, 1.9, 1.45, 1.6, 2.4, 3.5)
_LINES = Lines(18, 5.8, 2.1, _SHEER, 0.8, 1.9, (0.52, 0.17), (0.3, 0.1), (1.6, 0.85))


def build(variety: Variety) -> Vessel:
    """Build a fishing boat."""
    builder, spar = MeshBuilder(variety), (y.WORN, variety.pick(_SPARS))
    _LINES.plate(builder, 0.25, (y.WORN, (0.11, 0.09, 0.07)))
    _LINES.line_bulwark(builder, HOUSE_COAT)
    _LINES.band(builder, _SHEER - 0.2, _SHEER, MARKS)
    builder.tube(_LINES.deck_edge, 0.07, IRON, 6, both_sides=True)
    _LINES.mark(builder, variety.pick(("N 248", "SN 60", "LH 184", "H 412")), 1.05, -5.4, 0.45)
    rail = _LINES.line(_SHEER)[[44, 48, 52, 56, 60, 64]] * (0.95, 1, 0.99)
    builder.railing(rail, HOUSE_COAT, both_sides=True, height=0.55)
    _wheelhouse(builder, spar)
    _trawl_gear(builder, spar)
    _clutter(builder)
    return builder.build("fishing_boat", _PAINTS, gravity=0.1)


def _wheelhouse(builder: MeshBuilder, spar: Coat) -> None:
    plan = rounded_plan(1.7, -4.6, -0.4, 0.8, facets=2)
    lower = Cabin(builder, plan, (0.8, 3.3))
    lower.doors(0.7)
    upper = Cabin(builder, plan, (3.3, 4.5), leans=(-0.3, 0.04, 0))
    upper.windows(0.2, 0.9, 0.85, share=0.72)
    roof = upper.roof(0.18, 0.14)
    builder.railing(roof[1:], HOUSE_COAT, both_sides=True, height=0.45)
    with builder.at((0, roof[0, 1], -2.4), 0.75):
        fittings.radar_mast(builder, spar)
    with builder.at((-0.9, roof[0, 1], -1.1), 0.8):
        fittings.raft_canister(builder)
    with builder.at((1.76, 2.1, -2.9), both_sides=True):
        fittings.lifebuoy(builder)
    builder.tube([(1.1, 1, -0.1), (1.1, 5.4, -0.1), (1.1, 5.7, 0.2)], 0.13, IRON)


def _trawl_gear(builder: MeshBuilder, spar: Coat) -> None:
    net, head = (y.MATT, builder.variety.pick(_NETS)), (0, 8.6, 0.9)
    for z in (7.0, 8.2):
        builder.tube([(2.3, 1, z), (2.0, 4.6, 7.7), (0, 4.7, 7.7)], 0.13, spar, both_sides=True)
    with builder.at((0.2, 0.95, 6.3), 1.05):
        fittings.winch(builder, net)
    builder.blob((0, 2.1, 6.3), (0.85, 0.8, 0.8), net, 0.7)
    builder.tube([(0, 2.6, 6.8), (0.1, 4.4, 7.7), (0.1, 1.9, 8.9)], (0.4, 0.12, 0.3), net, 6)
    builder.tube([(0.9, 0.8, 0.5), head], (0.11, 0.07), spar, both_sides=True)
    builder.tube([(0, 2.6, 0.7), (0, 5.9, 5.2)], 0.08, spar)
    tip = (builder.variety.pick((3.0, 2.6, 3.6)), 9.4, 1.3)
    builder.tube([(2.3, 1.5, 1), tip], (0.09, 0.05), spar, 6, both_sides=True)
    for end in ((0, 3.5, -8.6), (0, 4.7, 7.7), (0, 5.9, 5.2), tip, (2.7, 1.6, 3)):
        builder.tube([head, end], 0.014, IRON, 4, both_sides=bool(end[0]))
    with builder.at((2.72, 1.3, 7.2), both_sides=True):  # The trawl doors.
        builder.blob((0.12, 0.75, 0), (0.06, 0.7, 0.8), (y.WORN, (0.12, 0.05, 0.03)), 0.5)


def _clutter(builder: MeshBuilder) -> None:
    variety = builder.variety
    for x, z, count in ((-1.7, 2.0, 4), (-1.7, 3.0, 3), (1.6, 3.9, 5), (0.8, 3.9, 2)):
        for level in 0.9 + 0.27 * np.arange(variety.pick((count, 1, 3, 5))):
            colour = variety.pick(_BOXES[count % 4 :] + _BOXES)
            builder.block((x - 0.3, level, z), (x + 0.3, level + 0.25, z + 0.8), (y.MATT, colour))
    for z in (-1.5, 1.8, 2.4, 4.6):
        float_place = _LINES.on_the_side(1.15, z) + np.array([0.25, 0, 0])
        with builder.at(float_place, both_sides=True):
            builder.blob((0, 0, 0), (0.24, 0.3, 0.24), (y.GLOSS, (0.8, 0.12, 0.04)))
            builder.tube([(0, 0.3, 0), (-0.2, 0.75, 0)], 0.012, fittings.ROPE, 4)
    with builder.at((0.9, 0.9, 2.4), turn=70):
        person(builder, jacket=1, stands=True)

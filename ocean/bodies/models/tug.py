"""A 28 m harbour tug: a high bow, a wheelhouse that sees all round, and a low towing deck."""

import numpy as np

from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder, Vessel, curve
from ocean.bodies.models.parts import fittings
from ocean.bodies.models.parts.cabin import HOUSE_COAT, Cabin, rounded_plan
from ocean.bodies.models.parts.fittings import IRON, RUBBER
from ocean.bodies.models.parts.lines import STATIONS, Lines
from ocean.bodies.models.parts.people import person
from ocean.bodies.models.variety import Variety

_PAINTS = ((0.014, 0.014, 0.016), (0.26, 0.02, 0.015), (0.012, 0.04, 0.15), (0.015, 0.08, 0.04))
_HOUSES = (HOUSE_COAT, (y.WORN, (0.3, 0.025, 0.02)), (y.WORN, (0.55, 0.4, 0.16)), HOUSE_COAT)
_FUNNELS = ((0.42, 0.03, 0.02), (0.6, 0.38, 0.03), (0.015, 0.06, 0.22))
_DECKS = ((0.03, 0.09, 0.05), (0.1, 0.035, 0.025), (0.09, 0.1, 0.1))
_SHEER = curve(STATIONS, 2.1, 1.7, 1.9, 3.0, 4.4)
_LINES = Lines(28, 9.6, 3.4, _SHEER, 0.9, 1.8, (0.42, 0.13), (0.3, 0.45), (2.2, 0.6))


def build(variety: Variety) -> Vessel:
    """Build a tug."""
    builder, deck = MeshBuilder(variety), (y.WORN, variety.pick(_DECKS))
    _LINES.plate(builder, 0.35, deck)
    _LINES.line_bulwark(builder, (y.WORN, (0.3, 0.3, 0.28)))
    _LINES.mark(builder, variety.pick(("SAMSON", "TITAN", "HERO", "AJAX")), 3.0, -10.3, 0.34)
    _fenders(builder)
    _house(builder, deck)
    _towing_gear(builder)
    return builder.build("tug", _PAINTS, gravity=0.2)


def _fenders(builder: MeshBuilder) -> None:
    builder.tube(_LINES.deck_edge, 0.19, RUBBER, both_sides=True)
    for drop in (0.2, 0.85):
        builder.tube(_LINES.line(_SHEER - drop)[-11:], 0.36, RUBBER, both_sides=True)
    builder.blob((0, 3.85, -13.9), (0.7, 0.7, 0.45), RUBBER, 0.7)
    for z in np.linspace(-8.6, 11.5, builder.variety.pick((10, 7, 13))):
        top = _LINES.deck_at(z) + _LINES.bulwark
        with builder.at(_LINES.on_the_side(top, z) + np.array([0.3, 0, 0]), both_sides=True):
            fittings.tyre(builder)


def _house(builder: MeshBuilder, deck: y.Coat) -> None:
    variety = builder.variety
    coat = variety.pick(_HOUSES)
    house = Cabin(builder, rounded_plan(2.9, -6.5, 3.2, 1.8), (1.0, 4.2), coat, (0.3, 0.1, 0))
    house.windows(2.2, 2.65, 1.7, share=0.25)
    house.doors(0.62)
    edge = house.roof(0.45, 0.14, deck)
    builder.railing([edge[0] * (0, 1, 1), *edge, edge[-1] * (0.3, 1, 1)], HOUSE_COAT, True)
    floor = 4.3 + variety.pick((1.1, 1.1, 2.6))
    plan = [(0.9, -4.7), (1.9, -3.7), (1.9, -1.3), (1.0, -0.4)]
    Cabin(builder, plan, (4.3, floor + 0.5), coat)
    wheelhouse = Cabin(builder, plan, (floor + 0.5, floor + 2.2), coat, (-0.3, -0.25, -0.2))
    wheelhouse.windows(0.25, 1.45, 1.1, share=0.84)
    roof = wheelhouse.roof(0.25, 0.2, HOUSE_COAT)[0, 1]
    with builder.at((0, roof, -2)):
        fittings.radar_mast(builder)
    builder.blob((-0.9, roof + 0.35, -4.2), (0.22, 0.22, 0.25), fittings.STAINLESS, 0.7)
    paint = (y.WORN, variety.pick(_FUNNELS))
    with builder.at((2.1, 4.3, 1.3), 0.9, both_sides=True):
        fittings.funnel(builder, paint)
    with builder.at((2.7, 4.34, -1.2), both_sides=True):
        fittings.raft_canister(builder)
    with builder.at((3.35, 4.34, -3.2), both_sides=True):
        fittings.lifebuoy(builder)
    monitor = [(1.5, 4.3, -5.3), (1.5, 5.5, -5.3), (1.5, 5.9, -6.2)]
    builder.tube(monitor, 0.09, (y.GLOSS, (0.5, 0.02, 0.015)), 6, both_sides=True)
    with builder.at((0.9, 1.0, 3.3), turn=90):
        fittings.ladder(builder, 3.4, HOUSE_COAT)


def _towing_gear(builder: MeshBuilder) -> None:
    for z, size, wound in ((-8.6, 0.85, (0.5, 0.42, 0.05)), (5.4, 1.05, (0.1, 0.09, 0.08))):
        with builder.at((0, _LINES.deck_at(z), z), size):
            fittings.winch(builder, (y.MATT, wound))
    for z in (-11.4, 8.6):
        staple = [(0.9, 0, 0), (0.7, 1.2, 0), (0.4, 1.55, 0), (0, 1.6, 0)]
        builder.tube(np.add(staple, (0, _LINES.deck_at(z), z)), 0.2, IRON, both_sides=True)
    for x, z in ((3.7, 7), (3.5, -6.5), (2.6, 12)):
        with builder.at((x, _LINES.deck_at(z), z), 0.7, both_sides=True):
            fittings.bitts(builder)
    turns = np.linspace(0, 10 * np.pi, 60)
    coil = np.column_stack([np.cos(turns), 0.012 * turns, np.sin(turns)]) * (0.7, 1, 0.7)
    builder.tube(coil + np.array([-1.5, _LINES.deck_at(10.5), 10.5]), 0.06, fittings.ROPE, 5)
    with builder.at((2.2, _LINES.deck_at(9), 9), turn=120):
        person(builder, jacket=3, stands=True)

"""A 183 m product tanker: a low deck of pipes, a manifold amidships, and the house aft."""

import numpy as np

from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import Coat, MeshBuilder, Vessel
from ocean.bodies.models.parts import fittings
from ocean.bodies.models.parts.cabin import HOUSE_COAT
from ocean.bodies.models.parts.fittings import MACHINE, WARNING
from ocean.bodies.models.parts.lettering import lettering
from ocean.bodies.models.parts.lines import ANTIFOULING, STATIONS, Lines
from ocean.bodies.models.ship.deck_gear import fit_deck_gear
from ocean.bodies.models.ship.house import build_house
from ocean.bodies.models.ship.hull import DECK_M, FORECASTLE_M
from ocean.bodies.models.variety import Variety

_PAINTS = ((0.016, 0.016, 0.018), (0.3, 0.03, 0.018), (0.012, 0.045, 0.14), (0.5, 0.12, 0.015))
_DECKS = ((0.15, 0.04, 0.028), (0.035, 0.11, 0.06), (0.16, 0.17, 0.17))
_PIPE, _RED = (y.WORN, (0.3, 0.31, 0.3)), (y.WORN, (0.42, 0.025, 0.02))
_SHEER = DECK_M + 0.2 + (FORECASTLE_M - DECK_M) * np.clip((STATIONS - 0.885) / 0.02, 0, 1)
_LINES = Lines(183, 32.2, 11, _SHEER, 0.2, 3.5, (0.2, 0.045), (0.24, 0.42), (8, 0.12))
_TANKS_Z = np.linspace(-66, 50, 7)
_HOUSE_AFT_M = 5.0  # Of the container ship's.


def build(variety: Variety) -> Vessel:
    """Build a tanker."""
    builder, deck = MeshBuilder(variety), (y.WORN, variety.pick(_DECKS))
    _LINES.plate(builder, variety.about(1.8, 1.2), deck)
    builder.blob((0, -6, -84.5), (3.4, 4.2, 7), ANTIFOULING)
    _LINES.mark(builder, variety.pick(("NORTH SEA", "ALTAIR", "MISTRAL")), 8.0, -79, 1.0)
    _LINES.mark_drafts(builder, (-80.0, 0.0, 80.0))
    fit_deck_gear(builder, _LINES)
    with builder.at((0, 0, _HOUSE_AFT_M)):
        build_house(builder)
        right, up = np.moveaxis(1.3 * lettering("NO SMOKING"), -1, 0)
        builder.quads(np.stack([-right, 22.2 + up, 0 * up + 57.3], axis=-1), _RED)
    _pipes(builder)
    _tanks(builder, deck)
    with builder.at((0, DECK_M, -6), both_sides=True):
        _manifold(builder)
    _hose_crane(builder)
    return builder.build("tanker", _PAINTS, gravity=0.5)


def _pipes(builder: MeshBuilder) -> None:
    """They run along the middle on trestles, under a catwalk."""
    for x, radius in ((0.6, 0.28), (1.4, 0.22), (2.1, 0.3), (2.9, 0.16), (3.5, 0.2)):
        pipe = [(x, DECK_M + 1.3, z) for z in (-68 + 9 * x, 62)]
        builder.tube(pipe, radius, _PIPE, 6, both_sides=True)
    builder.tube([(4.1, DECK_M + 1.3, z) for z in (-70, 62)], 0.12, _RED, 6)
    builder.block((-0.8, DECK_M + 2.7, -72), (0.8, DECK_M + 2.85, 62), WARNING)
    builder.railing([(0.8, DECK_M + 2.85, z) for z in (-72, 62)], HOUSE_COAT, both_sides=True)
    for z in np.arange(-68, 62, 5.0):
        builder.block((-4.3, DECK_M + 0.8, z), (4.3, DECK_M + 1, z + 0.3), MACHINE)
        for x, height in ((0.9, 2.7), (4.2, 0.8)):
            builder.tube([(x, DECK_M, z), (x, DECK_M + height, z)], 0.11, MACHINE, 4, True)


def _tanks(builder: MeshBuilder, deck: Coat) -> None:
    """Their frames stand on the deck, so that the insides are smooth."""
    for z in np.arange(-64, 58, 3.9):
        half = float(_LINES.on_the_side(DECK_M, z)[0]) - 2.2
        frame = np.array([[(4.5, 0, 0), (half, 0, 0)], [(4.5, 0.95, 0), (half - 1.6, 0.7, 0)]])
        builder.sheet(np.add(frame, (0, DECK_M, z)), deck, both_sides=True)
    for z in _TANKS_Z:
        with builder.at((8.5, DECK_M, z + 6), both_sides=True):
            builder.lathe([(0.9, 0), (0.9, 1.2), (1, 1.25), (0, 1.45)], _PIPE, sides=10)
            builder.tube([(0, 0.9, 0), (-6, 1.3, 0)], 0.2, _PIPE, 6)
            builder.tube([(-2.5, 0, 2), (-2.5, 4.4, 2), (-2.5, 5, 2)], (0.13, 0.13, 0.3), _PIPE, 6)
        with builder.at((1.6, DECK_M + 2.85, z), both_sides=True):
            builder.tube([(0, -1.5, 0), (0, 1.2, 0), (0.9, 1.7, 0)], 0.14, _RED, 5)
        with builder.at((14.4, DECK_M, z + 10), both_sides=True):
            fittings.bitts(builder)
    for z in (-42, 34):
        with builder.at((9.5, DECK_M + 0.5, z), turn=90, both_sides=True):
            fittings.winch(builder)


def _manifold(builder: MeshBuilder) -> None:
    builder.block((11, 0, -7.5), (13.6, 0.9, 7.5), MACHINE)
    for z in np.linspace(-6, 6, 6):
        builder.tube([(0, 2.1, z), (12.4, 2.1, z)], 0.26, _PIPE, 6)
        builder.tube([(12.4, 2.1, z), (12.45, 2.1, z), (12.7, 2.1, z)], (0, 0.45, 0.4), WARNING, 8)
        builder.tube([(10.6, 0, z), (10.6, 3, z), (10.6, 3.1, z)], (0.16, 0.16, 0.4), _RED, 6)


def _hose_crane(builder: MeshBuilder) -> None:
    with builder.at((3, DECK_M, 3.5)):
        builder.tube([(0, 0, 0), (0, 10, 0)], (0.95, 0.7), HOUSE_COAT, 10)
        builder.block((-1.1, 9.5, -1.1), (1.1, 11.6, 1.3), HOUSE_COAT)
        builder.tube([(0, 10.6, -1), (-1, 9.4, -22)], (0.6, 0.3), HOUSE_COAT, 4)
        builder.tube([(-1, 0, -19), (-1, 9.2, -19)], 0.2, HOUSE_COAT, 5)
    for z in (-38, 30):  # The floodlights.
        builder.tube([(-2.6, DECK_M, z), (-2.6, DECK_M + 12, z)], (0.25, 0.12), HOUSE_COAT, 6)
        builder.block((-3.8, DECK_M + 11.6, z - 0.3), (-1.4, DECK_M + 12, z + 0.3), HOUSE_COAT)

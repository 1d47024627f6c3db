"""The ship's mooring gear, anchors, foremast and rails."""

import numpy as np

from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder
from ocean.bodies.models.ship.house import HOUSE_COAT
from ocean.bodies.models.ship.hull import DECK_M, FORECASTLE_M, deck_edge, on_the_side

_MACHINE, _IRON = (y.WORN, (0.09, 0.11, 0.1)), (y.WORN, (0.025, 0.022, 0.02))
_ROPE, _WARNING = (y.MATT, (0.36, 0.31, 0.2)), (y.MATT, (0.45, 0.33, 0.03))
_INBOARD = np.array([-0.1, 0.4, -0.1])


def fit_deck_gear(builder: MeshBuilder) -> None:
    """Add all of it."""
    edge = deck_edge()
    builder.railing(edge[edge[:, 2] > -64][::2] + _INBOARD, HOUSE_COAT, both_sides=True)
    _foremast(builder)
    _breakwater(builder)
    for side in (-1, 1):
        _winch(builder, side * 3.0, FORECASTLE_M, -78.0)
        _winch(builder, side * 6.2, FORECASTLE_M, -74.3)
        _winch(builder, side * 5.0, DECK_M, 87.6)
        _anchor(builder, side)
        for z in (-73.0, -77.0, -81.0, -84.0):
            _bitts(builder, side * (on_the_side(FORECASTLE_M, z)[0] - 1.3), FORECASTLE_M, z)
        _bitts(builder, side * 9.5, DECK_M, 87.6)


def _winch(builder: MeshBuilder, x: float, deck: float, z: float) -> None:
    """A drum of rope between two flanges, and its motor."""
    builder.block((x - 1.5, deck, z - 0.9), (x + 1.5, deck + 0.25, z + 0.9), _MACHINE)
    builder.block((x + 0.8, deck, z - 0.6), (x + 1.5, deck + 1.5, z + 0.6), _MACHINE)
    builder.tube([(x - 1.1, deck + 1.1, z), (x + 0.6, deck + 1.1, z)], 0.55, _ROPE, 10)
    for along in (-1.2, 0.6):
        flange = [(x + along + step, deck + 1.1, z) for step in (0, 0.01, 0.14, 0.15)]
        builder.tube(flange, (0, 0.9, 0.9, 0), _MACHINE, 12)


def _bitts(builder: MeshBuilder, x: float, deck: float, z: float) -> None:
    builder.block((x - 0.45, deck, z - 1), (x + 0.45, deck + 0.12, z + 1), _WARNING)
    outline = [(0.26, 0), (0.26, 0.8), (0.34, 0.82), (0, 0.9)]
    for along in (-0.55, 0.55):
        builder.lathe(outline, _IRON, (x, deck, z + along), 8)


def _anchor(builder: MeshBuilder, side: int) -> None:
    """It hangs from its hawse pipe, and its chain runs to the windlass."""
    hawse, crown = (on_the_side(up, -79.5) + np.array([0.25, 0, 0]) for up in (7.2, 4.9))
    flip = np.array([side, 1, 1])
    builder.blob(flip * hawse, (0.5, 0.75, 0.85), _IRON)
    builder.tube([flip * hawse, flip * crown], 0.22, _IRON, 5)
    arms = crown + np.array([(0.9, 1.3, 1.1), (0.4, 0, 0.8), (-0.3, 0, -0.8), (0.1, 1.3, -1.1)])
    builder.tube(flip * arms, (0.08, 0.3, 0.3, 0.08), _IRON, 5)
    chain = [(3, FORECASTLE_M + 1.2, -78.5), (2.4, FORECASTLE_M + 0.1, -83.5)]
    builder.tube(flip * chain, 0.16, _IRON, 5)


def _foremast(builder: MeshBuilder) -> None:
    builder.tube([(0, FORECASTLE_M, -79), (0, 23, -79)], (0.45, 0.2), HOUSE_COAT)
    builder.tube([(-2, 20.5, -79), (2, 20.5, -79)], 0.09, HOUSE_COAT)
    builder.block((-1, 18, -80.3), (1, 18.15, -78.4), HOUSE_COAT)
    platform = [(0, 18.15, -80.3), (1, 18.15, -80.3), (1, 18.15, -78.4)]
    builder.railing(platform, HOUSE_COAT, both_sides=True)
    for stay in ([(0, 22, -79), (0, 11, -88.5)], [(0, 21, -79), (7, 12.5, -71.5)]):
        builder.tube(stay, 0.025, _IRON, 4, both_sides=True)


def _breakwater(builder: MeshBuilder) -> None:
    """A raked wall on ribs, which keeps green seas off the first bay."""
    foot = np.array([(0, FORECASTLE_M, -72.5), (10.5, FORECASTLE_M - 3, -68.5)])
    top = np.array([(0, FORECASTLE_M + 3.6, -73.1), (10.5, FORECASTLE_M + 2.4, -69.1)])
    builder.sheet([foot, top], HOUSE_COAT, both_sides=True)
    for share in np.linspace(0.04, 1, 8):
        rib = [line[0] + share * (line[1] - line[0]) for line in (foot, top)]
        builder.tube(rib, 0.16, HOUSE_COAT, 4, both_sides=True)

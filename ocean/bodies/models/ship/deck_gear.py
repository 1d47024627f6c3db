"""A ship's mooring gear, anchors, foremast and rails."""

import numpy as np

from ocean.bodies.models.mesh_builder import MeshBuilder
from ocean.bodies.models.parts.cabin import HOUSE_COAT
from ocean.bodies.models.parts.fittings import IRON, bitts, winch
from ocean.bodies.models.parts.lines import Lines
from ocean.bodies.models.ship.hull import DECK_M, FORECASTLE_M

_INBOARD = np.array([-0.1, 0.4, -0.1])


def fit_deck_gear(builder: MeshBuilder, lines: Lines) -> None:
    """Add all of it to a hull of about 180 m. Rails take the place of a low bulwark."""
    edge = lines.deck_edge
    railed = edge[edge[:, 2] > -64] if lines.bulwark > 0.5 else edge
    builder.railing(railed[::2] + _INBOARD * (1, lines.bulwark, 1), HOUSE_COAT, both_sides=True)
    _foremast(builder)
    for foot in ((3.0, FORECASTLE_M, -78.0), (6.2, FORECASTLE_M, -74.3), (5.0, DECK_M, 87.6)):
        with builder.at(foot, both_sides=True):
            winch(builder)
    sides = lines.on_the_side(FORECASTLE_M, (-73.0, -77.0, -81.0, -84.0)) - (1.3, 0, 0)
    for foot in (*sides, (9.5, DECK_M, 87.6)):
        with builder.at(foot, both_sides=True):
            bitts(builder)
    for side in (-1, 1):
        _anchor(builder, lines, side)


def _anchor(builder: MeshBuilder, lines: Lines, side: int) -> None:
    """It hangs from its hawse pipe, and its chain runs to the windlass."""
    hawse, crown = (lines.on_the_side(up, -79.5) + np.array([0.25, 0, 0]) for up in (7.2, 4.9))
    flip = np.array([side, 1, 1])
    builder.blob(flip * hawse, (0.5, 0.75, 0.85), IRON)
    builder.tube([flip * hawse, flip * crown], 0.22, IRON, 5)
    arms = crown + np.array([(0.9, 1.3, 1.1), (0.4, 0, 0.8), (-0.3, 0, -0.8), (0.1, 1.3, -1.1)])
    builder.tube(flip * arms, (0.08, 0.3, 0.3, 0.08), IRON, 5)
    chain = [(3, FORECASTLE_M + 1.2, -78.5), (2.4, FORECASTLE_M + 0.1, -83.5)]
    builder.tube(flip * chain, 0.16, IRON, 5)


def _foremast(builder: MeshBuilder) -> None:
    builder.tube([(0, FORECASTLE_M, -79), (0, 23, -79)], (0.45, 0.2), HOUSE_COAT)
    builder.tube([(-2, 20.5, -79), (2, 20.5, -79)], 0.09, HOUSE_COAT)
    builder.block((-1, 18, -80.3), (1, 18.15, -78.4), HOUSE_COAT)
    platform = [(0, 18.15, -80.3), (1, 18.15, -80.3), (1, 18.15, -78.4)]
    builder.railing(platform, HOUSE_COAT, both_sides=True)
    for stay in ([(0, 22, -79), (0, 11, -88.5)], [(0, 21, -79), (7, 12.5, -71.5)]):
        builder.tube(stay, 0.025, IRON, 4, both_sides=True)


def build_breakwater(builder: MeshBuilder) -> None:
    """Add a raked wall on ribs, which keeps green seas off the first bay."""
    foot = np.array([(0, FORECASTLE_M, -72.5), (10.5, FORECASTLE_M - 3, -68.5)])
    top = np.array([(0, FORECASTLE_M + 3.6, -73.1), (10.5, FORECASTLE_M + 2.4, -69.1)])
    builder.sheet([foot, top], HOUSE_COAT, both_sides=True)
    for share in np.linspace(0.04, 1, 8):
        rib = [line[0] + share * (line[1] - line[0]) for line in (foot, top)]
        builder.tube(rib, 0.16, HOUSE_COAT, 4, both_sides=True)

"""A navigation buoy: a float, a lattice tower, day marks, a lantern and a mast."""

import itertools
import math

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder, Vessel
from ocean.bodies.models.variety import Variety

MASTHEAD = (0.0, 5.55, 0.0)
LANTERN = (0.0, 3.88, 0.0)

_PAINT, _WHITE, _RUBBER = (y.WORN_PAINT, y.PLAIN), (y.WORN, (0.75, 0.74, 0.7)), (y.MATT, y.BLACK)
_STEEL, _LENS = (y.WORN, (0.3, 0.31, 0.32)), (y.GLASS, (0.8, 0.5, 0.2))
# Outlines of (radius, height), with a crease at each point.
_TURNED = [
    ([(0, -0.75), (0.8, -0.7), (1.25, -0.35), (1.25, 0.5), (1.17, 0.62), (0, 0.72)], _PAINT),
    ([(1.24, 0.36), (1.32, 0.39), (1.34, 0.44), (1.32, 0.49), (1.24, 0.52)], _RUBBER),
    ([(0, -2.6), (0.42, -2.6), (0.42, -2.2), (0.2, -2.1), (0.2, -0.7)], _RUBBER),
    ([(0, 3.5), (0.58, 3.5), (0.58, 3.56), (0, 3.56)], _PAINT),
    ([(0.17, 3.56), (0.17, 3.72), (0.12, 3.76)], _STEEL),
    ([(0.12, 3.76), (0.15, 3.88), (0.12, 4.0)], _LENS),
    ([(0, 4.0), (0.18, 4.0), (0, 4.16)], _PAINT),
]
_DAY_MARK = [((2.5, 2.8), _PAINT), ((2.8, 3.1), _WHITE), ((3.1, 3.45), _PAINT)]
_TOWER_HEIGHTS = (0.62, 1.55, 2.45, 3.5)
_TOWER_FOOT_M, _TOWER_TOP_M = 0.98, 0.46  # From the axis to a leg.


def build(variety: Variety) -> Vessel:
    """Build a navigation buoy, whose tail tube is ballast."""
    builder = MeshBuilder(variety)
    for outline, coat in _TURNED:
        for stretch in itertools.pairwise(outline):
            builder.lathe(stretch, coat, sides=40 if stretch[1][0] + stretch[0][0] > 1 else 16)
    for side in range(4):
        _tower_side(builder, side)
    ring = [_around(index / 16, 0.6, 4.15) for index in range(17)]
    builder.tube(ring, 0.018, _PAINT, 6)
    for post in ring[2::4]:
        builder.tube([post * (0.92, 3.5 / 4.15, 0.92), post], 0.018, _PAINT, 6)
    panel = [[(0.56, 3.6, -0.25), (0.56, 3.6, 0.25)], [(0.34, 3.95, -0.25), (0.34, 3.95, 0.25)]]
    builder.sheet(panel, (y.GLASS, (0.008, 0.014, 0.05)))
    builder.tube([(0, 4.1, 0), (0, 5.62, 0)], 0.02, _STEEL, 6)
    return builder.build("buoy", (y.PLAIN,), gravity=-1.2)


def _tower_side(builder: MeshBuilder, side: int) -> None:
    left, right = ([_on_leg(leg, each) for each in _TOWER_HEIGHTS] for leg in (side, side + 1))
    builder.tube([left[0], left[-1]], 0.05, _PAINT, 6)
    for level in (1, 2):
        builder.tube([left[level], right[level]], 0.03, _PAINT, 6)
        builder.tube([left[level - 1], right[level]], 0.02, _PAINT, 6)
        builder.tube([right[level - 1], left[level]], 0.02, _PAINT, 6)
    for heights, coat in _DAY_MARK:
        builder.sheet([[_on_leg(leg, each) for leg in (side, side + 1)] for each in heights], coat)


def _on_leg(leg: int, height: float) -> Floats:
    ends = _TOWER_HEIGHTS[0], _TOWER_HEIGHTS[-1]
    radius = float(np.interp(height, ends, (_TOWER_FOOT_M, _TOWER_TOP_M)))
    return _around((leg + 0.5) / 4, radius, height)


def _around(turns: float, radius: float, height: float) -> Floats:
    angle = math.tau * turns
    return np.array([radius * math.cos(angle), height, radius * math.sin(angle)])

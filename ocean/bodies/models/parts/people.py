"""Crews and passengers."""

import numpy as np

from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder

SKINS = ((0.5, 0.29, 0.2), (0.6, 0.4, 0.3), (0.33, 0.17, 0.1), (0.13, 0.065, 0.04))
HAIRS = ((0.03, 0.02, 0.012), (0.008, 0.007, 0.007), (0.2, 0.12, 0.04), (0.3, 0.29, 0.27))
JACKETS = (
    (0.55, 0.03, 0.02),
    (0.7, 0.45, 0.02),
    (0.02, 0.04, 0.14),
    (0.7, 0.16, 0.01),
    (0.02, 0.02, 0.022),
    (0.6, 0.6, 0.57),
    (0.03, 0.2, 0.3),
)
HIP_HEIGHT_M = 0.92

_TROUSERS = (y.MATT, (0.02, 0.03, 0.06))
_ARM = np.array([(0.2, 0.54, 0), (0.26, 0.3, -0.1), (0.16, 0.3, -0.38)])
_BENT_LEG = np.array([(0.1, 0.06, 0), (0.14, 0.08, -0.42), (0.14, -0.36, -0.5)])
_STRAIGHT_LEG = np.array([(0.1, 0.1, 0), (0.12, -0.44, -0.04), (0.14, -HIP_HEIGHT_M, 0)])


def person(builder: MeshBuilder, jacket: int = 0, stands: bool = False) -> None:
    """Add one who faces the bow, about the seat or else the feet. `jacket` is the usual one."""
    variety, hips = builder.variety, np.array([0, HIP_HEIGHT_M * stands, 0])
    coat = (y.MATT, variety.pick(JACKETS[jacket:] + JACKETS[:jacket]))
    skin, hair = (y.MATT, variety.pick(SKINS)), (y.MATT, variety.pick(HAIRS))
    with builder.at(hips):
        builder.blob((0, 0.32, 0), (0.21, 0.32, 0.14), coat, 0.7)
        builder.blob((0, 0.74, -0.01), (0.085, 0.115, 0.1), skin)
        builder.blob((0, 0.79, 0.01), (0.092, 0.08, 0.105), hair)
        builder.tube(_ARM, (0.06, 0.05, 0.04), coat, both_sides=True)
        leg = _STRAIGHT_LEG if stands else _BENT_LEG
        builder.tube(leg, (0.09, 0.07, 0.055), _TROUSERS, both_sides=True)
        for side in (-1, 1):
            builder.blob(_ARM[-1] * (side, 1, 1), (0.04, 0.04, 0.05), skin)

"""Quakes, as the shaders take them."""

import math

import numpy as np

from ocean.arrays import Floats
from ocean.scene.ripples import Quake


def fault(
    quake: Quake, middle: Floats, metres_a_unit: float = 1.0, narrowest: float = 0.0
) -> Floats:
    """The `Fault` in lib/fault.glsl, with its middle at that place and in those units."""
    strike = math.radians(quake.strike)
    half = np.array([math.sin(strike), -math.cos(strike)]) * quake.length / 2 / metres_a_unit
    radius = max(quake.radius / metres_a_unit, narrowest)
    return np.array([[*(middle - half), *(middle + half)], [radius, quake.uplift, 0, 0]])

"""Linear theory of surface gravity waves, and the compass."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ocean.arrays import Floats
from ocean.constants import GRAVITY

_DEEP = 20.0  # k * depth past which tanh is 1 in float64
_NEWTON_STEPS = 6  # Eckart's guess is within 5%, and each step doubles the digits.


def towards(bearing: float) -> Floats:
    """The unit (x, z) vector along a compass bearing in degrees."""
    angle = math.radians(bearing)
    return np.array([math.sin(angle), -math.cos(angle)])


def _relative_depth(k: ArrayLike, depth: float) -> Floats:
    if math.isinf(depth):
        return np.full(np.shape(k), _DEEP)
    relative: Floats = np.minimum(np.asarray(k, float) * depth, _DEEP)
    return relative


def angular_frequency(k: ArrayLike, depth: float) -> Floats:
    """The dispersion relation ω² = g·k·tanh(k·depth). Deep water has an infinite depth."""
    omega: Floats = np.sqrt(GRAVITY * np.asarray(k) * np.tanh(_relative_depth(k, depth)))
    return omega


def group_velocity(k: ArrayLike, depth: float) -> Floats:
    """dω/dk, for k > 0."""
    twice_depth = 2 * _relative_depth(k, depth)
    phase_velocity = angular_frequency(k, depth) / np.asarray(k)
    velocity: Floats = phase_velocity * (1 + twice_depth / np.sinh(twice_depth)) / 2
    return velocity


def wavenumber(omega: float, depth: float) -> float:
    """The inverse of `angular_frequency`."""
    deep_k = omega**2 / GRAVITY
    k = deep_k / math.sqrt(math.tanh(deep_k * depth))
    for _ in range(_NEWTON_STEPS):
        k -= float((angular_frequency(k, depth) - omega) / group_velocity(k, depth))
    return k

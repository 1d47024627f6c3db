"""Floats a round hull with no inertia: it lies in the plane that fits the water at its rim."""

import math
from typing import Protocol

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.pose import Pose

_RIM_POINTS = 6
_RIM_ANGLES = np.arange(_RIM_POINTS) * math.tau / _RIM_POINTS
_RIM = np.array([np.cos(_RIM_ANGLES), np.sin(_RIM_ANGLES)])
_EAST = np.array([1.0, 0.0, 0.0])
_NUDGE = 1e-9  # Keeps the axes defined where the water folds over.


class Surface(Protocol):
    """The water at one time."""

    def displacement(self, rest: Floats) -> Floats:
        """(3, N): dx, height and dz, at rest positions of shape (2, N)."""


def float_discs(surface: Surface, moorings: Floats, radius: float) -> list[Pose]:
    """Each hull goes round with the water whose rest position is its mooring, of shape (N, 2)."""
    offsets = radius * _RIM
    rest = moorings.T[..., None] + offsets[:, None]
    water = surface.displacement(rest.reshape(2, -1)).reshape(3, len(moorings), _RIM_POINTS)
    water[::2] += offsets[:, None]

    positions = water.mean(axis=-1).T
    positions[:, ::2] += moorings
    along_x, along_z = (water @ offsets.T).T
    upward = np.cross(along_z, along_x)
    upward[:, 1] = np.abs(upward[:, 1]) + _NUDGE
    return [Pose(*pair) for pair in zip(positions, map(_axes_around, upward), strict=True)]


def _axes_around(upward: Floats) -> Floats:
    """Tilted to that direction, and turned as little as may be."""
    up = upward / np.linalg.norm(upward)
    back = np.cross(_EAST, up)
    back /= np.linalg.norm(back)
    return np.array([np.cross(up, back), up, back])

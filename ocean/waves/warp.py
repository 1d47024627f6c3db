"""Hides that a tile repeats, by reading it through a slow shear that never does.

Each repeat lands a few wavelengths from where a lattice would put it, and is bent in its own way,
as currents bend real waves. Unlike blending shifted copies it costs no extra reads, and leaves
heights and periods as they were. `shaders/lib/warp.glsl` is the same.
"""

import math

import numpy as np

from ocean.arrays import Floats

# Four waves, in cycles a tile. A search found these to leave the least likeness between any two
# repeats that are up to 24 tiles apart.
_CYCLES = np.array([[0.0567, 0.1181], [0.0018, 0.1613], [-0.1997, 0.1234], [-0.1442, -0.006]])
# Each moves points along its own crests, which keeps areas. This is how far, for a strain of 1.
_REACHES = _CYCLES[:, ::-1] * (-1, 1) / (math.tau * np.sum(_CYCLES**2, axis=1, keepdims=True))


def warp_phases(coordinates: Floats) -> Floats:
    """(4, ...) in turns, from 0 to 1, at tile coordinates of shape (2, ...)."""
    turns: Floats = _CYCLES @ coordinates
    turns -= np.floor(turns)
    return turns


def warped(coordinates: Floats, strain: float) -> Floats:
    """(2, N): where to read the tile."""
    half_saws = warp_phases(coordinates)
    half_saws -= 0.5
    half_saws *= 0.5 - np.abs(half_saws)
    places: Floats = coordinates + (16 * strain * _REACHES.T) @ half_saws
    return places


def warp_jacobian(coordinates: Floats, strain: float) -> Floats:
    """(N, 2, 2): the derivative of each of `warped` (rows) by each coordinate (columns)."""
    rates = 8 * strain * (1 - 2 * np.abs(2 * warp_phases(coordinates) - 1))
    jacobians: Floats = np.eye(2) + np.einsum("wn,wr,wc->nrc", rates, _REACHES, _CYCLES)
    return jacobians


def placement(from_world: Floats, origin: Floats, strain: float) -> Floats:
    """The `Placement` in lib/warp.glsl of a tile, for positions measured from `origin`."""
    at_origin = from_world @ origin
    rows = [from_world.ravel(order="F"), warp_phases(at_origin), (*at_origin % 1, strain, 0)]
    return np.array(rows)

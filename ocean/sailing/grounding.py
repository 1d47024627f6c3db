"""Boats against the seabed and the land."""

from collections.abc import Callable, Iterator

import numpy as np

from ocean.arrays import Floats
from ocean.constants import GRAVITY
from ocean.sailing.collisions import Hit
from ocean.sailing.dynamics import Motions, cross
from ocean.sailing.handling import Handling

Depths = Callable[[Floats], Floats]
"""Of the still sea, at positions of shape (N, 2). They are negative on land."""

# Points that can touch, in half-lengths ahead, half-beams to starboard, and drafts down.
_FEET = np.array([(0.9, 0, 0.8), (0, 0, 1), (-0.9, 0, 0.9), (0, -0.8, 0.7), (0, 0.8, 0.7)])
_STIFFNESS, _DAMPING = 30.0, 4.0  # At each, for the boat's mass: in 1/s² and 1/s.
_HARDEST = 3 * GRAVITY  # A boat that is put down inside a hill climbs out, and is not shot out.
_FRICTION, _PLOUGHING = 0.5, 2.0  # A keel also digs in, which slows it at this rate in 1/s.
_SLOPE_STEP_M = 1.0
_STEPS = _SLOPE_STEP_M * np.array([(0, 0), (1, 0), (0, 1)])


def ground(
    boats: Handling, motions: Motions, index: int, beam: float, depths: Depths, seconds: float
) -> Iterator[Hit]:
    """Push one boat off the ground, which also drags on it."""
    mass, axes, draft = (
        boats.mass[index],
        motions.axes[index],
        -boats.keel[index] - boats.centre_of_gravity[index, 1],
    )
    feet = (
        _FEET[:, [1, 2, 0]] * (beam / 2, -draft, -boats.length[index] / 2)
        - boats.centre_of_gravity[index]
    )
    arms = feet @ axes.T
    points = motions.positions[index] + arms
    bed, east, south = -depths((points[:, None, ::2] + _STEPS).reshape(-1, 2)).reshape(-1, 3).T
    if not (touches := bed > points[:, 1]).any():
        return
    normals = np.column_stack([bed - east, np.full(len(bed), _SLOPE_STEP_M), bed - south])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    velocities = motions.velocities[index] + cross(axes @ motions.spins[index], arms)
    closing = -np.vecdot(velocities, normals)
    pressing = np.minimum(_STIFFNESS * (bed - points[:, 1]) * normals[:, 1], _HARDEST)
    pressing = touches * (pressing + _DAMPING * closing).clip(0, _HARDEST)
    sliding = velocities + closing[:, None] * normals
    speeds = np.linalg.norm(sliding, axis=1)
    braking = np.minimum(_FRICTION * pressing / (speeds + 1e-9) + touches * _PLOUGHING, _DAMPING)
    changes = seconds * (pressing[:, None] * normals - braking[:, None] * sliding)
    inertias = (boats.inertias + boats.added_inertias)[index]
    speed = float(np.linalg.norm(velocities[deepest := (bed - points[:, 1]).argmax()]))
    motions.velocities[index] += changes.sum(axis=0)
    motions.spins[index] += mass * cross(arms, changes).sum(axis=0) @ axes / inertias
    yield Hit(index, "land", tuple(points[deepest].tolist()), speed)

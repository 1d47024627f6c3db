"""The steady rise and lean of a hull: from its speed, its sails, and a current on its mooring."""

import math

import numpy as np

from ocean.arrays import Floats, smoothstep
from ocean.bodies.shape import Shape
from ocean.bodies.trajectory import PathSamples
from ocean.constants import GRAVITY

# By the Froude number: the bow rises over the hump, and settles once the hull is on the plane.
FROUDE_NUMBERS = (0.3, 0.45, 0.65, 0.9, 1.3, 2.5)
TRIM = np.radians([0.0, 1.2, 4.5, 5.0, 3.8, 2.5])
LIFT_DRAFTS = (0.0, -0.05, 0.1, 0.4, 0.6, 0.75)
PLANING = (0.0, 0.0, 0.3, 1.0, 1.0, 1.0)
BANKING = 0.6  # The share of a balanced bank that a planing boat leans into a turn.

_MOST_HEEL = math.radians(25)
_HALF_HEEL_WIND = 8.0  # m/s abeam
_MOORED_SPEEDS = (0.05, 0.3)  # m/s over the ground. It counts as moored below these.
_BLUFF_DRAG = 1.0


def running_trim(shape: Shape, progress: PathSamples, current: Floats) -> Floats:
    """(N, 3): its rise in metres, and its pitch and roll in radians."""
    hull, ahead = shape.hull, _ahead_and_aside(progress.velocities - current, progress)[0]
    froude = ahead / math.sqrt(GRAVITY * hull.length)
    moored = 1 - smoothstep(*_MOORED_SPEEDS, progress.speeds)
    trim, lift, planing = (
        (1 - moored) * np.interp(froude, FROUDE_NUMBERS, each)
        for each in (TRIM, LIFT_DRAFTS, PLANING)
    )
    # The water turns a displacing hull at about half its draft, so it leans outward.
    turning = ahead * progress.turn_rates / GRAVITY
    lever = max(shape.gravity_height + shape.draft / 2, hull.mean_draft / 4)
    outward = -turning * lever / (hull.metacentre - shape.gravity_height)
    heel = outward + planing * (BANKING * turning - outward)
    if current.any():
        pitch, roll = moored * _moored_lean(shape, *_ahead_and_aside(current, progress))
        trim, heel = trim + _MOST_HEEL * np.tanh(pitch / _MOST_HEEL), heel + roll
    return np.column_stack([lift * hull.mean_draft, trim, _MOST_HEEL * np.tanh(heel / _MOST_HEEL)])


def sail_heel(winds: Floats, progress: PathSamples) -> Floats:
    """Return the roll in radians, away from winds of (N, 2). A crew reefs to limit it."""
    return heel_in(_ahead_and_aside(winds, progress)[1])


def heel_in(abeam: Floats) -> Floats:
    """The same, for winds that blow to starboard at those speeds."""
    heel: Floats = _MOST_HEEL * abeam * np.abs(abeam) / (abeam**2 + _HALF_HEEL_WIND**2)
    return heel


def _ahead_and_aside(velocities: Floats, progress: PathSamples) -> tuple[Floats, Floats]:
    (east, south), sine, cosine = velocities.T, np.sin(progress.headings), np.cos(progress.headings)
    return east * sine - south * cosine, east * cosine + south * sine


def _moored_lean(shape: Shape, ahead: Floats, aside: Floats) -> Floats:
    """(2, N): a pitch and a roll. The mooring holds the keel, and the stream pushes above that."""
    hull, speed = shape.hull, np.hypot(ahead, aside)
    areas = hull.sections.max(), hull.drafts.max(axis=1).sum() * hull.cell_length
    moment = _BLUFF_DRAG / 2 * speed * (shape.draft + hull.buoyancy_height) / GRAVITY / hull.volume
    heights = np.array([hull.pitch_metacentre, hull.metacentre]) - shape.gravity_height
    leans: Floats = (
        moment * np.array([-ahead, aside]) * (areas / heights.clip(heights[1] / 10))[:, None]
    )
    return leans

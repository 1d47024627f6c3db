"""`Pose`: where a body is, how it is turned, and how it moves."""

import copy
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ocean.arrays import Bools, Floats
from ocean.errors import SceneError
from ocean.scene.fields import MAX_POSITION_M, checked_numbers

if TYPE_CHECKING:
    from ocean.bodies.trajectory import RecordedTrajectory

_STEP_S = 2.0**-6  # It is exact in float64 at any time.
_LARGEST_ANGLE = 1e9

Span = tuple[float, float]
"""The times at which a path starts and ends, where its speed may jump."""


class Pose:
    """An object's own origin is amidships, on the centreline, at the still waterline.

    Its x is to starboard, its y is up and its bow is toward −z. The angles are a camera's, in
    degrees: bow up and starboard down are positive. One that `Sea.pose` gives for an array of
    times has that array's shape in front of each of its values. One made by hand is at rest.
    """

    _past: "RecordedTrajectory | None" = None

    def __init__(
        self,
        position: ArrayLike = (0, 0, 0),
        heading: ArrayLike = 0,
        pitch: ArrayLike = 0,
        roll: ArrayLike = 0,
    ) -> None:
        self._position = checked_numbers("position", position, MAX_POSITION_M, "m")
        if self._position.shape[-1:] != (3,):
            raise SceneError(f"position must be 3 numbers, not {position!r}")
        given = {"heading": heading, "pitch": pitch, "roll": roll}
        angles = [checked_numbers(*each, _LARGEST_ANGLE, "degrees") for each in given.items()]
        try:
            self._angles = np.stack(np.broadcast_arrays(*angles, self._position[..., 0])[:3], -1)
        except ValueError:
            raise SceneError("position, heading, pitch and roll must broadcast together") from None
        self._rates = np.zeros((3, *self._angles.shape))

    @property
    def position(self) -> Floats:
        """(..., 3), in metres."""
        return self._position.copy()

    @property
    def heading(self) -> Any:
        """The compass bearing of the bow."""
        return self._angles[..., 0].copy()[()]

    @property
    def pitch(self) -> Any:
        """Bow up is positive."""
        return self._angles[..., 1].copy()[()]

    @property
    def roll(self) -> Any:
        """Starboard down is positive."""
        return self._angles[..., 2].copy()[()]

    @property
    def matrix(self) -> Floats:
        """(..., 4, 4): from the object to the world, for column vectors."""
        matrix = np.zeros((*self._angles.shape[:-1], 4, 4))
        matrix[..., :3, :3] = rotation(np.radians(self._angles))
        matrix[..., :3, 3], matrix[..., 3, 3] = self._position, 1
        return matrix

    @property
    def velocity(self) -> Floats:
        """(..., 3), in m/s along the world's axes."""
        return np.array(self._rates[0])

    @property
    def angular_velocity(self) -> Floats:
        """(..., 3), in rad/s about the world's axes."""
        return np.array(self._rates[1])

    @property
    def acceleration(self) -> Floats:
        """(..., 3), in m/s² along the world's axes, without gravity."""
        return np.array(self._rates[2])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pose) and all(map(np.array_equal, _numbers(self), _numbers(other)))

    def __hash__(self) -> int:
        return hash(tuple(self._position.ravel().tolist()))

    def __repr__(self) -> str:
        names = ("position", "heading", "pitch", "roll")
        values = (f"{name}={getattr(self, name).round(3).tolist()}" for name in names)
        return f"Pose({', '.join(values)})"


def rate_offsets(times: ArrayLike, spans: Iterable[Span], step: float = _STEP_S) -> Floats:
    """(..., 3): three steps around each time, which keep to its own side of any jump in speed."""
    shifts = np.zeros(np.shape(times))
    for first, last in spans:
        since, until = np.subtract(times, first), np.subtract(last, times)
        shifts = np.where(np.abs(since) < step, np.where(since >= 0, 1, -1), shifts)
        shifts = np.where(np.abs(until) < step, np.where(until >= 0, -1, 1), shifts)
    return (shifts[..., None] + (-1, 0, 1)) * step


def pose_through(states: Floats, offsets: Floats, step: float = _STEP_S) -> Pose:
    """With its rates, from states of shape (..., 3, 6) at those `rate_offsets`."""
    before, middle, after = np.moveaxis(states, -2, 0)
    now = states[offsets == 0].reshape(middle.shape)
    turned = rotation(states[..., 3:])
    turn = turned[..., 2, :, :] @ turned[..., 0, :, :].swapaxes(-1, -2)
    spin = (turn - turn.swapaxes(-1, -2))[..., (2, 0, 1), (1, 2, 0)] / (4 * step)
    acceleration = ((after - middle) - (middle - before))[..., :3] / step**2
    velocity = (after - before)[..., :3] / (2 * step) - offsets[..., 1:2] * acceleration
    heading, pitch, roll = np.moveaxis(np.degrees(now[..., 3:]), -1, 0)
    pose = Pose(now[..., :3], heading % 360, pitch, roll)
    pose._rates = np.array([velocity, spin, acceleration])
    return pose


def moving_pose(
    position: Floats,
    axes: Floats,
    rates: Sequence[Floats],
    past: "RecordedTrajectory | None" = None,
) -> Pose:
    """From a matrix as `rotation` gives it, and the velocity, the spin and the acceleration.

    Its `past` is the way that it came, along which its wake is drawn.
    """
    (_, _, back_x), (right_y, up_y, back_y), (_, _, back_z) = axes.tolist()
    pitch = math.atan2(-back_y, math.hypot(back_x, back_z))
    angles = np.degrees([math.atan2(-back_x, back_z), pitch, math.atan2(-right_y, up_y)])
    pose = object.__new__(Pose)
    angles[0] %= 360
    pose._position, pose._angles, pose._rates = position, angles + 0.0, np.array(rates)
    pose._past = past
    return pose


def past_of(pose: Pose, time: float) -> "RecordedTrajectory | None":
    """Return the way that a pose came, if it knows that, up to a moment before its time."""
    if not (past := copy.copy(pose._past)):
        return None
    axes = pose.matrix[:3, :3]
    axes -= _STEP_S * np.cross(pose.angular_velocity, axes.T).T
    earlier = moving_pose(pose.position - _STEP_S * pose.velocity, axes, ())
    past.record(time - _STEP_S, state_of(earlier))
    return past


def absent_where(is_absent: Bools, pose: Pose) -> Pose:
    """Return the pose, with NaN for all its numbers at some of its times."""
    for numbers in _numbers(pose):
        numbers[..., is_absent, :] = np.nan
    return pose


def state_of(pose: Pose) -> Floats:
    """Return a pose's position, and then its heading, pitch and roll in radians."""
    return np.concatenate([pose._position, np.radians(pose._angles)], axis=-1)


def rotation(angles: Floats) -> Floats:
    """(..., 3, 3), with the columns right, up and back, from heading, pitch and roll."""
    (cos_h, cos_p, cos_r), (sin_h, sin_p, sin_r) = np.cos(angles.T), np.sin(angles.T)
    back = np.array([-sin_h * cos_p, -sin_p, cos_h * cos_p])
    level_right = np.array([cos_h, 0 * cos_h, sin_h])
    level_up = np.array([-sin_h * sin_p, cos_p, cos_h * sin_p])
    right, up = cos_r * level_right - sin_r * level_up, sin_r * level_right + cos_r * level_up
    return np.array([right, up, back]).T


def _numbers(pose: Pose) -> tuple[Floats, ...]:
    return pose._position, pose._angles, pose._rates

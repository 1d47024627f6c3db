"""What a perfect inertial unit in the camera would measure."""

import functools
from typing import Any

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.pose import pose_through, rate_offsets, rotation
from ocean.bodies.state import BodyState
from ocean.constants import GRAVITY
from ocean.world.rig import Rig
from ocean.world.state import WorldState

USUAL_RATE = 200.0  # Hz. Differences over shorter steps would show the hulls' float32 rounding.
_LONGEST_STEP_S = 0.02
_BODY_TO_OPENCV = (1, -1, -1)  # From right, up and back.


def imu_readings(state: WorldState, rig: Rig, offsets: Floats, rate: float) -> Floats:
    """(N, 6): the specific force in m/s² and the rate of turn in rad/s, in the camera's axes.

    The offsets are in seconds from the state, whose ripples hold still over them. Differences are
    taken between samples, so a reading is a mean, as a real unit's is, and adds up to the path.
    """
    scene, time = state.moment.scene, state.moment.time
    step = min(max(round(rate / USUAL_RATE), 1) / rate, _LONGEST_STEP_S)
    steps = rate_offsets(time + offsets, rig.spans(state), step)
    moments, rows = np.unique((offsets[:, None] + steps).round(9), return_inverse=True)
    bodies: Any = {index: state.body(index) for index in rig.bodies(scene)}
    courses = {index: body.motion.states(moments) for index, body in bodies.items()}
    turns = {index: rotation(course[:, 3:]).swapaxes(1, 2) for index, course in courses.items()}

    def body_at(row: int, index: int) -> BodyState:
        return BodyState(bodies[index].shape, courses[index][row, :3], turns[index][row], None)

    cameras = (
        rig.among(scene, time + offset, functools.partial(body_at, row))
        for row, offset in enumerate(moments.tolist())
    )
    states = np.array([(*each.position, each.heading, each.pitch, each.roll) for each in cameras])
    states[:, 3:] = np.unwrap(np.radians(states[:, 3:]), axis=0)
    # A Unix time is rounded to a fifth of a microsecond, which second differences would show.
    states -= np.gradient(states, moments, axis=0) * ((time + moments) - time - moments)[:, None]
    pose = pose_through(states[rows.reshape(-1, 3)], steps, step)
    in_world = np.stack([np.add(pose.acceleration, (0, GRAVITY, 0)), pose.angular_velocity], axis=1)
    readings: Floats = (in_world @ pose.matrix[:, :3, :3] * _BODY_TO_OPENCV).reshape(-1, 6)
    return readings

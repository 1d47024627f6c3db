"""The fly camera. It knows nothing of windows or keys."""

from typing import Any

import numpy as np

from ocean.render.core.view import camera_axes
from ocean.scene import Camera
from ocean.scene.camera import camera_with
from ocean.scene.fields import MAX_POSITION_M

_START_SPEED = 10.0  # m/s
_SPEED_RANGE = (0.1, 20_000.0)
_SPEED_PER_NOTCH = 1.25
_HURRY = 5.0
# Dragging across the window's height turns by this many fields of view.
_TURN_PER_HEIGHT = 2.0


class Flight:
    """A camera that is flown and turned."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.speed = _START_SPEED

    def fly(self, right: float, up: float, forward: float, seconds: float, hurry: bool) -> None:
        """Forward is where the camera looks, and up is the world's. Diagonals are no faster."""
        right_axis, _, forward_axis = camera_axes(self.camera)
        course = right * right_axis + forward * forward_axis + (0, up, 0)
        if not course.any():
            return
        step = self.speed * (_HURRY if hurry else 1) * seconds
        position = self.camera.position + course / max(float(np.linalg.norm(course)), 1) * step
        self.adjust(position=np.clip(position, -MAX_POSITION_M, MAX_POSITION_M))

    def look(self, right: float, down: float) -> None:
        """Turn by a drag that is measured in window heights."""
        degrees = _TURN_PER_HEIGHT * min(self.camera.fov, 90)
        heading = (self.camera.heading + right * degrees) % 360
        self.adjust(heading=heading, pitch=np.clip(self.camera.pitch - down * degrees, -90, 90))

    def change_speed(self, notches: float) -> None:
        """Each notch of the wheel scales the speed."""
        self.speed = float(np.clip(self.speed * _SPEED_PER_NOTCH**notches, *_SPEED_RANGE))

    def adjust(self, **changes: Any) -> None:
        """Change some of the camera's values."""
        self.camera = camera_with(self.camera, **changes)

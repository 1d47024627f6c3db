"""The fly camera, and the ground that it must keep out of. It knows nothing of windows or keys."""

import itertools
import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ocean.arrays import Floats
from ocean.geometry.view import camera_axes
from ocean.scene import Camera
from ocean.scene.camera import camera_with
from ocean.scene.fields import MAX_POSITION_M
from ocean.waves.coast.bathymetry import Bathymetry

_START_SPEED = 10.0  # m/s
_SPEED_RANGE = (0.1, 20_000.0)
_SPEED_PER_NOTCH = 1.25
_DISTANCE_PER_NOTCH = 0.88
_HURRY = 5.0
# Dragging across the window's height turns by this many fields of view.
_TURN_PER_HEIGHT = 2.0

_CLEARANCE_M = 0.5
_AROUND = np.array(list(itertools.product((-1, 0, 1), repeat=2)))
_RELIEF_SHARE = 1.0  # Of the rise over a texel, for the crags that lie between texels.


class Stick(NamedTuple):
    """What the flying keys ask for. Each direction is -1, 0 or 1."""

    right: float = 0
    up: float = 0
    forward: float = 0
    hurry: bool = False


class Flight:
    """A camera that is flown and turned."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.speed = _START_SPEED
        self.pivot: Floats | None = None
        """A point that looking around orbits. With none, the camera turns where it is."""
        self.aimed = (camera.heading, camera.pitch)
        """The heading and the pitch that a `look_at` came to in the last frame."""

    def fly(self, stick: Stick, seconds: float, stays_level: bool = False) -> None:
        """Forward is where the camera looks, and up is the world's. Diagonals are no faster."""
        if any(stick[:3]):
            self._adopt_aim()
        right_axis, _, forward_axis = camera_axes(self.camera)
        if stays_level:
            right_axis, _, forward_axis = camera_axes(Camera(heading=self.camera.heading, pitch=0))
        course = stick.right * right_axis + stick.forward * forward_axis + (0, stick.up, 0)
        if not course.any():
            return
        step = self.speed * (_HURRY if stick.hurry else 1) * seconds
        self._move_to(self.camera.position + course / max(float(np.linalg.norm(course)), 1) * step)

    def look(self, right: float, down: float) -> None:
        """Turn by a drag that is measured in window heights."""
        self._adopt_aim()
        if self.pivot is None:  # Otherwise it circles what it looks at.
            self.adjust(look_at=None)
        degrees = _TURN_PER_HEIGHT * min(self.camera.fov, 90)
        axes = camera_axes(self.camera)
        heading = (self.camera.heading + right * degrees) % 360
        self.adjust(heading=heading, pitch=np.clip(self.camera.pitch - down * degrees, -90, 90))
        if self.pivot is not None:
            seen_at = axes @ (self.pivot - self.camera.position)
            self._move_to(self.pivot - seen_at @ camera_axes(self.camera))
        self.aimed = self.camera.heading, self.camera.pitch

    def approach(self, notches: float) -> None:
        """Each notch of the wheel brings the camera nearer to the pivot."""
        if self.pivot is not None:
            offset = self.camera.position - self.pivot
            self._move_to(self.pivot + offset * _DISTANCE_PER_NOTCH**notches)

    def change_speed(self, notches: float) -> None:
        """Each notch of the wheel scales the speed."""
        self.speed = float(np.clip(self.speed * _SPEED_PER_NOTCH**notches, *_SPEED_RANGE))

    def adjust(self, **changes: Any) -> None:
        """Change some of the camera's values."""
        self.camera = camera_with(self.camera, **changes)

    def _adopt_aim(self) -> None:
        if self.camera.look_at:
            self.adjust(heading=self.aimed[0], pitch=self.aimed[1])

    def _move_to(self, position: Floats) -> None:
        self.adjust(position=np.clip(position, -MAX_POSITION_M, MAX_POSITION_M))


@dataclass(frozen=True)
class Obstruction:
    """The land, or else a level seabed."""

    bathymetry: Bathymetry | None = None
    water_depth: float | None = None

    def depths(self, places: Floats) -> Floats:
        """Of the still sea, at positions of shape (N, 2). They are negative on land."""
        if self.bathymetry:
            return self.bathymetry.depths(places)
        return np.full(len(places), self.water_depth or math.inf)

    def height(self, x: float, z: float) -> float:
        """At one place."""
        return -float(self.depths(np.array([(x, z)]))[0])

    def floor(self, x: float, z: float) -> float:
        """The least height for a camera. The land is drawn more finely than it is known here."""
        if not (land := self.bathymetry):
            return self.height(x, z) + _CLEARANCE_M
        tile = land.locate(np.array([(x, z)])).tiles[0]
        texel = land.spans[tile] / land.heights.shape[1]
        heights = -land.depths((x, z) + texel * _AROUND)
        return float(heights.mean() + _RELIEF_SHARE * np.ptp(heights)) + _CLEARANCE_M

"""`Lidar`: where a spinning lidar is, and which beams it has."""

import operator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ocean.errors import SceneError
from ocean.scene.camera import Camera
from ocean.scene.fields import checked_number, checked_numbers

MAX_BEAMS = 8192  # Of elevations, and of columns.
MAX_RANGE_M = 1e5

_USUAL_ELEVATIONS = tuple(range(-15, 16, 2))


@dataclass(frozen=True, init=False)
class Lidar:
    """Its place and its angles are as a camera's, in its mount's frame if it has one.

    `elevations` are in degrees, and its `columns` run clockwise from straight ahead. In clear
    air, it sees a dark surface that faces it as far as `max_range` metres.
    """

    position: tuple[float, float, float]
    heading: float
    pitch: float
    roll: float
    mount: str | None
    elevations: tuple[float, ...]
    columns: int
    max_range: float

    def __init__(
        self,
        position: ArrayLike = (0, 3, 0),
        heading: float = 0,
        pitch: float = 0,
        roll: float = 0,
        *,
        mount: str | int | None = None,
        elevations: ArrayLike = _USUAL_ELEVATIONS,
        columns: int = 1024,
        max_range: float = 200,
    ) -> None:
        try:
            camera = Camera(position, heading, pitch, roll, mount=mount)
        except SceneError as error:
            raise SceneError(str(error).replace("Camera: ", "Lidar: ")) from None
        keys = {
            key: getattr(camera, key) for key in ("position", "heading", "pitch", "roll", "mount")
        }
        keys |= {
            "elevations": _checked_elevations(elevations),
            "columns": _checked_columns(columns),
        }
        keys["max_range"] = checked_number("Lidar: max_range", max_range, MAX_RANGE_M, "m")
        if keys["max_range"] <= 0:
            raise SceneError(f"Lidar: max_range must be above 0 m, not {max_range:g}")
        vars(self).update(keys)


def camera_of(lidar: Lidar) -> Camera:
    """Return a camera that is placed, turned and mounted as the lidar is."""
    return Camera(lidar.position, lidar.heading, lidar.pitch, lidar.roll, mount=lidar.mount)


def _checked_elevations(given: ArrayLike) -> tuple[float, ...]:
    angles = np.atleast_1d(checked_numbers("Lidar: each elevation", given, 90, "degrees"))
    if angles.ndim > 1 or not 0 < len(angles) <= MAX_BEAMS:
        raise SceneError(
            f"Lidar: elevations must be a list of 1 to {MAX_BEAMS} angles, "
            f"not of the shape {angles.shape}"
        )
    return tuple(angles.tolist())


def _checked_columns(given: int) -> int:
    if isinstance(given, bool) or not hasattr(given, "__index__") or not 0 < given <= MAX_BEAMS:
        raise SceneError(
            f"Lidar: columns must be a whole number from 1 to {MAX_BEAMS}, not {given!r}"
        )
    return operator.index(given)

"""The camera, which is both a scene's table and an argument that users build."""

from typing import Any

from ocean.scene.fields import Coordinate, Table, bearing, number, plain
from ocean.scene.problems import refused_as


class Camera(Table):
    """Where the picture is taken from."""

    position: tuple[Coordinate, Coordinate, Coordinate] = (0.0, 10.0, 0.0)
    """x east, y up, z south."""
    heading: float = bearing(0.0)
    """The compass bearing that it looks to."""
    pitch: float = number(-90, 90, "degrees", -5.0)
    """Positive looks up."""
    roll: float = number(-360, 360, "degrees", 0.0)
    """Positive dips the camera's right side."""
    fov: float = number(1, 170, "degrees", 40.0)
    """The vertical field of view."""

    def __init__(
        self,
        position: Any = (0, 10, 0),
        heading: float = 0,
        pitch: float = -5,
        roll: float = 0,
        fov: float = 40,
    ) -> None:
        given = {"position": position, "heading": heading, "pitch": pitch, "roll": roll, "fov": fov}
        with refused_as("Camera", Camera):
            super().__init__(**{key: plain(value) for key, value in given.items()})

    # Keeps pydantic from calling the above for a scene's table, whose errors name the file.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]

"""`Looks`: all that drawing and labelling need to know of a body, but for its pose."""

import enum
from typing import NamedTuple

from ocean.bodies.shape import Shape


class Lights(enum.Enum):
    """What it shows at night."""

    NONE = enum.auto()
    BUOY = enum.auto()
    AT_A_BERTH = enum.auto()
    AT_ANCHOR = enum.auto()
    UNDER_SAIL = enum.auto()
    UNDER_POWER = enum.auto()


class Looks(NamedTuple):
    """The defaults are those of a wall or a paddle, which has no label."""

    shape: Shape
    paint: tuple[float, ...] = (1.0, 1.0, 1.0)
    instance: int = 0
    """Its value in the `instance` pass: 1 more than its index among the scene's names."""
    name: str = ""
    label: str = ""
    lights: Lights = Lights.NONE
    has_flag: bool = False
    vessel_name: str | None = None

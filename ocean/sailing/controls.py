"""What a program gives a `Simulation`, and the contacts that it gets back."""

from dataclasses import dataclass
from typing import Any

from ocean.errors import SceneError
from ocean.scene.fields import checked_number, checked_numbers

_MOST = 1e12  # Of any lever, force or torque. More is surely a mistake.
_NOTHING = (0.0, 0.0, 0.0)

Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Controls:
    """The levers go from −1 to 1, and stop there. The boat's axes are starboard, up and aft."""

    throttle: float = 0.0
    """Negative goes astern."""
    rudder: float = 0.0
    """Positive turns to starboard."""
    force: Any = _NOTHING
    """In N along the boat's axes, at its centre of gravity."""
    torque: Any = _NOTHING
    """In N·m about the boat's axes, by the right-hand rule."""

    def __post_init__(self) -> None:
        for name in ("throttle", "rudder"):
            try:
                lever = checked_number(name, given := getattr(self, name), _MOST, "")
            except SceneError:
                raise SceneError(f"{name} must be a number from -1 to 1, not {given!r}") from None
            object.__setattr__(self, name, min(max(lever, -1.0), 1.0))
        for name, unit in (("force", "N"), ("torque", "N·m")):
            if getattr(self, name) is _NOTHING:
                continue
            vector = checked_numbers(name, getattr(self, name), _MOST, unit)
            if vector.shape != (3,):
                raise SceneError(f"{name} must be 3 numbers, not {getattr(self, name)!r}")
            object.__setattr__(self, name, tuple(vector.tolist()))


@dataclass(frozen=True)
class Contact:
    """A boat touched something."""

    name: str
    other: str
    """An object's name, `"land"`, or `"wall"`."""
    position: Vector
    """Where, in the world."""
    speed: float
    """How fast the two were closing, in m/s. On land, how fast the hull was moving over it."""

"""`Pose`: where a body is, and how it is turned."""

from dataclasses import dataclass

from ocean.arrays import Floats


@dataclass(frozen=True, eq=False)
class Pose:
    """A body's own origin is the middle of its still waterline."""

    position: Floats
    """(3,), in the world."""
    axes: Floats
    """(3, 3): the rows are its own x, y and z in the world, which are right, up and back."""

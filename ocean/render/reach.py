"""`Reach`: how far something moves the surface, which the grid has to allow for."""

import math
from dataclasses import dataclass

from ocean.waves.field import WaveField


@dataclass(frozen=True)
class Reach:
    """In metres."""

    typical_height: float = 0.0
    """From a trough to a crest."""
    vertical: float = 0.0
    """The most from the still level."""
    horizontal: float = 0.0
    """The most from a rest position."""

    @staticmethod
    def of(field: WaveField) -> "Reach":
        """That of a scene's wave layers."""
        return Reach(field.significant_height, field.vertical_reach, field.horizontal_reach)

    def __add__(self, other: "Reach") -> "Reach":
        return Reach(
            math.hypot(self.typical_height, other.typical_height),
            self.vertical + other.vertical,
            self.horizontal + other.horizontal,
        )

"""`DisplacementBounds`: how far the surface moves, which the grid has to allow for."""

import math
from dataclasses import dataclass

from ocean.waves.field import WaveField


@dataclass(frozen=True)
class DisplacementBounds:
    """In metres."""

    typical_height: float = 0.0
    """From a trough to a crest."""
    vertical: float = 0.0
    """The most from the still level."""
    horizontal: float = 0.0
    """The most from a rest position."""

    @staticmethod
    def of(field: WaveField) -> "DisplacementBounds":
        """That of a scene's wave layers."""
        return DisplacementBounds(
            field.significant_height, field.vertical_reach, field.horizontal_reach
        )

    def __add__(self, other: "DisplacementBounds") -> "DisplacementBounds":
        return DisplacementBounds(
            math.hypot(self.typical_height, other.typical_height),
            self.vertical + other.vertical,
            self.horizontal + other.horizontal,
        )

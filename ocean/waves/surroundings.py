"""`Surroundings`: what the drawn sea has besides its `[[waves]]`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ocean.arrays import Floats
from ocean.waves.field import WaveField
from ocean.waves.shoaling import shoaling_factor
from ocean.waves.snapshot import Part, Seabed


@dataclass(frozen=True)
class Surroundings:
    """Ripples and a shore, at one time. Rest positions have the shape (N, 2)."""

    field: WaveField
    ripples: Sequence[Part]
    seabed: Seabed | None

    def heights(self, rest: Floats) -> Floats:
        """Those of the ripples."""
        return sum((part.upward(rest.T) for part in self.ripples), np.zeros(len(rest)))

    def shares(self, rest: Floats) -> Floats:
        """(parts, N): what the shore leaves of each of `WaveField.part_heights`."""
        shares = np.ones((len(self.field.part_heights), len(rest)))
        if self.seabed:
            depths = self.seabed.depths(rest)
            for row, height in enumerate(self.field.part_heights):
                shares[row] = shoaling_factor(height, depths, self.seabed.open_depth)
        return shares

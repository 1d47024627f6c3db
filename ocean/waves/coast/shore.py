"""`Shore`: what land does to a sea's waves, in NumPy. Rest positions have the shape (N, 2)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ocean.arrays import Floats
from ocean.constants import GRAVITY
from ocean.waves.coast.bathymetry import Bathymetry
from ocean.waves.coast.breakers import breaker_displacement
from ocean.waves.coast.refraction import Refracted, run_up_length
from ocean.waves.coast.swells import Swell
from ocean.waves.field import WaveField

BREAKING_INDEX = 0.6  # The significant height that a depth of water can hold, over that depth.
SWASH_SHARE = 0.15  # Of a wave's height, which runs up the beach itself.


def shoaling_factor(height: float, depths: Floats, open_depth: float) -> Floats:
    """What is left of waves of that significant height, against what they are in the open sea."""

    def held(depth: Floats | float) -> Floats:
        room = SWASH_SHARE * height + BREAKING_INDEX * np.maximum(depth, 0) + 1e-9
        share: Floats = room / np.hypot(room, height)
        return share

    return held(depths) / held(open_depth)


@dataclass(frozen=True, eq=False)
class Shore:
    """The field's swells are handed over to breakers, and its other parts die down."""

    field: WaveField
    bathymetry: Bathymetry
    maps: Sequence[Floats]
    """For each swell, those of `refract`: (2, tiles, rows, columns, 4)."""

    def shares(self, rest: Floats) -> Floats:
        """(parts, N): what is left of each of `WaveField.part_heights`."""
        depths, open_depth = self.bathymetry.depths(rest), self.bathymetry.open_depth
        shares = np.ones((len(self.field.part_heights), len(rest)))
        for row, height in enumerate(self.field.part_heights):
            shares[row] = shoaling_factor(height, depths, open_depth)
        for swell, maps in zip(self.field.swells, self.maps, strict=True):
            shares[swell.part] *= self._refracted(swell, maps, rest).open_share
        return shares

    def displacement(self, rest: Floats, time: float) -> Floats:
        """(N, 3): the breakers' dx, height and dz."""
        total, depths = np.zeros((len(rest), 3)), self.bathymetry.depths(rest)
        for swell, maps in zip(self.field.swells, self.maps, strict=True):
            length = run_up_length(swell.approach.omega, self.bathymetry.open_depth)
            here = self._refracted(swell, maps, rest)
            total += breaker_displacement(swell, length, here, depths, time)
        return total

    def _refracted(self, swell: Swell, maps: Floats, rest: Floats) -> Refracted:
        found = self.bathymetry.locate(rest)
        here = Refracted(*np.hstack([self.bathymetry.read(each, found) for each in maps]).T)
        return here._replace(
            along=here.along + found.beyond * swell.approach.omega**2 / (math.tau * GRAVITY),
            gain=here.gain * found.shares,
            open_share=1 + found.shares * (here.open_share - 1),
        )


@dataclass(frozen=True)
class Breakers:
    """A shore's at one time, as a `SurfaceComponent`."""

    shore: Shore
    time: float

    def sideways(self, rest: Floats) -> Floats:
        return self.shore.displacement(rest.T, self.time).T[::2]

    def upward(self, rest: Floats) -> Floats:
        return self.shore.displacement(rest.T, self.time)[:, 1]

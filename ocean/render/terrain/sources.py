"""What a source of heights gives the terrain: one square tile."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import moderngl
import numpy as np

from ocean.arrays import Pixels
from ocean.gpu import Device

USUAL_TEXELS = 1024

_TEXEL_BUDGET = 2.1 * 4608**2  # Of all the layers of one texture.


class LandTile(NamedTuple):
    """Lengths are in metres."""

    centre: tuple[float, float]
    span: float
    summit: float
    core: float
    """How far from its middle the waves feel its ground in full, in spans."""
    texels: int = USUAL_TEXELS
    """How many it would like along a side, for its heights."""
    picture_texels: int = 0
    cell: float = np.inf
    """How far apart its heights were measured. Made-up land has no such limit."""

    def holds(self, other: "LandTile") -> bool:
        """Whether another lies wholly within its core."""
        away = np.abs(np.subtract(other.centre, self.centre)).max()
        return bool(away + other.span / 2 < self.core * self.span)


class HeightSource(Protocol):
    """An island or a coast."""

    @property
    def tile(self) -> LandTile:
        """Where it lies."""

    @property
    def is_mainland(self) -> bool:
        """Whether land reaches its tile's rim. Any other rim lies on the seabed."""

    def write(
        self, device: Device, heightmaps: moderngl.TextureArray, layer: int, seabed_depth: float
    ) -> None:
        """Fill its layer of `heightmaps` in terrain/ground.glsl."""

    def picture(self, side: int) -> Pixels | None:
        """Return the tile as seen from the air, with premultiplied alpha."""


class Unwritten:
    """A `HeightSource` that stands in for another in a rehearsal, with no texels to speak of."""

    is_mainland = False

    def __init__(self, tile: LandTile) -> None:
        self.tile = tile._replace(
            texels=_few(tile.texels), picture_texels=_few(tile.picture_texels)
        )

    def write(self, *_: object) -> None:
        """Write nothing."""

    def picture(self, side: int) -> None:
        return None


def _few(texels: int) -> int:
    """Return a small count that is a power of two only if this is, since a driver heeds that."""
    return texels and (6 if texels & (texels - 1) else 4)


def affordable_side(wanted: Sequence[int]) -> int:
    """For a texture with a layer for each, since all layers are of one size."""
    return min(max(wanted), int(math.sqrt(_TEXEL_BUDGET / len(wanted))))

"""The shadows that objects cast on themselves, on each other and on land.

Each body that is large enough on the screen gets a tile of one depth map. The tile shows it as the
sun does, with every other body that stands in its light.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats, Integers
from ocean.environment.ephemeris import Direction
from ocean.geometry.view import Spheres
from ocean.gpu import Device, ResourceOwner

_TILE_TEXELS = (16, 1024)  # The fewest and the most along a side.
_LEAST_ATLAS_TEXELS = 128
_TEXELS_A_SAMPLE = 0.4  # Along a side, for each of a pixel's samples.
_MOST_TILES = 64
# A body's radius on the screen, from which it shades itself, and from which others shade it.
_LEAST_PIXELS, _LEAST_OVERSHADOWED_PIXELS = 12.0, 1.0


class ShadowAtlas(ResourceOwner):
    """The depth map."""

    def __init__(self, device: Device, side: int) -> None:
        super().__init__(device)
        self.depths = self._resources.own(device.ctx.depth_texture((side, side)))
        self.depths.compare_func = "<="
        self.framebuffer = self._resources.own(device.ctx.framebuffer([], self.depths))


class AtlasPlan(NamedTuple):
    """Which bodies have tiles, from the largest on the screen down, and what is drawn in them."""

    side: int
    owners: Integers
    tiles: Floats
    """(owners, 3): the corner and the side of each, as shares of the atlas."""
    casters: Integers
    receivers: Integers
    """The owner of the tile that each of the `casters` is drawn in."""


@functools.lru_cache(maxsize=2)
def sun_axes(sun: Direction) -> Floats:
    """As rows: two across the sunlight, and one toward the sun."""
    bearing = math.atan2(sun[2], sun[0])
    level = np.array([-math.sin(bearing), 0.0, math.cos(bearing)])
    return np.array([level, np.cross(sun, level), sun])


def plan_atlas(
    spheres: Spheres, wanted: Integers, pixels: Floats, samples: int, sun: Direction
) -> AtlasPlan:
    """Lay out tiles for the `wanted` bodies. `pixels` has every body's radius on the screen."""
    wanted = wanted[np.argsort(-pixels[wanted], kind="stable")[:_MOST_TILES]]
    seen = spheres.centres @ sun_axes(sun).T
    apart, reach = seen - seen[wanted, None], spheres.radii + spheres.radii[wanted, None]
    shades = (np.hypot(apart[..., 0], apart[..., 1]) < reach) & (apart[..., 2] > -reach)
    least = np.where(shades.sum(axis=1) > 1, _LEAST_OVERSHADOWED_PIXELS, _LEAST_PIXELS)
    has_tile = pixels[wanted] > least
    owners, (tiles, casters) = wanted[has_tile], np.nonzero(shades[has_tile])
    side, places = _packed(2 * _TEXELS_A_SAMPLE * samples * pixels[owners])
    return AtlasPlan(side, owners, places, casters, owners[tiles])


def _packed(texels: Floats) -> tuple[int, Floats]:
    """Squares whose sides are falling powers of two leave no gap when they are laid in Z order."""
    fewest, most = _TILE_TEXELS
    sides = np.exp2(np.ceil(np.log2(np.clip(texels, fewest, most)))).astype(int)
    side = max(2 * int(sides.max(initial=0)), _LEAST_ATLAS_TEXELS)
    while sides @ sides > side**2:
        sides = np.maximum(sides // 2, fewest)
    starts, bits = np.cumsum(sides**2) - sides**2, np.arange(side.bit_length())
    corners = [((starts[:, None] >> (2 * bits + axis)) & 1) @ (1 << bits) for axis in (0, 1)]
    return side, np.column_stack([*corners, sides]) / side

"""The shadows that objects cast on themselves."""

import math

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.environment.ephemeris import Direction
from ocean.gpu import Bindings, Device, ResourceOwner
from ocean.memo import remember_last

SHADOW_TILES = 2  # Along a side of the atlas.

_TILE_TEXELS = (64, 1024)  # The fewest and the most along a side.
_TEXELS_A_PIXEL = 0.7


class SunView(Bindings, glsl="objects/sun_view.glsl"):
    """The sun's own axes, and what it sees of the bodies that have a tile."""

    sun_axes: Floats
    shadow_atlas: moderngl.Texture
    shadow_texel: float


class ShadowAtlas(ResourceOwner):
    """A shadow map for each of a few bodies, in tiles that are `texels` wide."""

    def __init__(self, device: Device, texels: int) -> None:
        super().__init__(device)
        self._texels, side = texels, SHADOW_TILES * texels
        self._depths = self._resources.own(device.ctx.depth_texture((side, side)))
        self._depths.compare_func = "<="
        self.framebuffer = self._resources.own(device.ctx.framebuffer([], self._depths))

    @remember_last
    def seen_from(self, sun: Direction) -> SunView:
        """The axes are two across the sunlight, and one toward the sun."""
        bearing = math.atan2(sun[2], sun[0])
        level = np.array([-math.sin(bearing), 0.0, math.cos(bearing)])
        axes = np.array([level, np.cross(sun, level), sun])
        return SunView(sun_axes=axes, shadow_atlas=self._depths, shadow_texel=1 / self._texels)


def tile_texels(pixels: float) -> int:
    """Enough for something that wide on the screen."""
    fewest, most = _TILE_TEXELS
    return 1 << math.ceil(math.log2(min(max(_TEXELS_A_PIXEL * pixels, fewest), most)))

"""Gusts and slicks: a drifting factor on the water's roughness."""

import functools
import math

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Bindings, ResourceOwner
from ocean.render.core.context import ViewContext
from ocean.render.core.patterns import fractal, pattern_texture, seeded_place
from ocean.render.water.downwind import downwind_transform, ramp
from ocean.waves.warp import TileTransform
from ocean.waves.wind import scene_wind

_GUST_SIDE = 256
_GUST_TILE_M = (2600.0, 1700.0)  # Along the wind, and across it.
_GUST_CONTRAST = 0.7  # The deviation of the logarithm of the roughness.
_GUST_DRIFT = 0.35  # Of the wind's speed.
_SLICK_ROUGHNESS = 0.08
_SLICKS_TORN_BY = (3.0, 9.0)  # m/s


class Gusts(Bindings, glsl="water/gusts.glsl"):
    """Their pattern, and how strong it is."""

    HAS_GUSTS: bool = True
    gust_tile: moderngl.Texture | None = None
    gust_transform: TileTransform | None = None
    gust_mix: tuple[float, float] | None = None
    log2_gust_texel: float = math.log2(_GUST_TILE_M[1] / _GUST_SIDE)


NO_GUSTS = Gusts(HAS_GUSTS=False)


class GustTexture(ResourceOwner):
    """It is made for the first scene that has any."""

    def prepare(self, ctx: ViewContext) -> Gusts:
        """Laid along the scene's wind."""
        scene, wind = ctx.scene, scene_wind(ctx.scene)
        if not (wind.speed and scene.wind.gustiness):
            return NO_GUSTS
        self._texture.filter = ctx.quality.mip_filter
        slicks = 1 - ramp(wind.speed, *_SLICKS_TORN_BY)
        origin = ctx.view.origin_xz + seeded_place(scene.seed) * _GUST_TILE_M
        return Gusts(
            gust_tile=self._texture,
            gust_transform=downwind_transform(wind, _GUST_TILE_M, origin, _GUST_DRIFT * ctx.time),
            gust_mix=(scene.wind.gustiness, scene.wind.gustiness * slicks),
        )

    @functools.cached_property
    def _texture(self) -> moderngl.Texture:
        return pattern_texture(self._resources, _gust_channels())


@functools.cache
def _gust_channels() -> Floats:
    """Factors on the roughness, each with a mean of 1: gusts, then slicks."""
    gusts = np.exp(_GUST_CONTRAST * fractal(_GUST_SIDE, (2, 70), 1.2, seed=1))
    # Slicks wind along the lines where a slow current converges, here and there.
    lines = fractal(_GUST_SIDE, (3, 40), 1.9, seed=2, stretch=0.45)
    widths = np.maximum(0.16 + 0.22 * fractal(_GUST_SIDE, (2, 12), 1.0, seed=3), 1e-3)
    slicks = 1 - (1 - _SLICK_ROUGHNESS) * np.exp(-((lines / widths) ** 2))
    return np.array([gusts / gusts.mean(), slicks / slicks.mean(), 0 * gusts, 0 * gusts])

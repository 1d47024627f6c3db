"""Foam's detail: a net of bubbles, which a strong wind draws into streaks."""

import functools
import math

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Bindings, ResourceOwner
from ocean.render.core.context import ViewContext
from ocean.render.core.patterns import (
    domain_warp,
    fractal,
    pattern_texture,
    to_normal_distribution,
    worley,
)
from ocean.render.water.downwind import downwind_transform, ramp
from ocean.waves.warp import TileTransform
from ocean.waves.wind import scene_wind

_SIDE = 512
_NETS = {16: 1.0, 32: 0.85, 64: 0.6}  # The strength of a net of that many cells a side.
_FOAM_DRIFT = 0.02  # Of the wind's speed.
# Larger breakers leave a coarser net, so the tile grows with the wind.
_CALM_TILE_M, _TILE_M_PER_WIND = 12.0, 1.0
_CALM_STRETCH, _STRETCH_PER_STREAKING = 1.1, 0.7  # The tile's length over its width.
_STREAKS_GROW_BY = (7.0, 20.0)  # m/s
_MOST_STREAKING = math.radians(32)


class FoamDetail(Bindings, glsl="water/foam_coverage.glsl"):
    """The pattern, and how far it has turned from a net into streaks."""

    HAS_BUBBLES: bool = False
    foam_detail: moderngl.Texture | None = None
    foam_detail_transform: TileTransform | None = None
    foam_detail_mix: tuple[float, float] | None = None
    log2_foam_detail_texel: float | None = None


NO_FOAM_DETAIL = FoamDetail()


class FoamTexture(ResourceOwner):
    """It is made for the first scene that has foam."""

    def prepare(self, ctx: ViewContext) -> FoamDetail:
        """Laid along the scene's wind."""
        wind, origin = scene_wind(ctx.scene), ctx.view.origin_xz
        self._texture.filter = ctx.quality.mip_filter
        width = _CALM_TILE_M + _TILE_M_PER_WIND * wind.speed
        streaking = _MOST_STREAKING * ramp(wind.speed, *_STREAKS_GROW_BY)
        tile = (width * (_CALM_STRETCH + _STRETCH_PER_STREAKING * streaking), width)
        return FoamDetail(
            HAS_BUBBLES=ctx.quality.has_bubbles,
            foam_detail=self._texture,
            foam_detail_transform=downwind_transform(wind, tile, origin, _FOAM_DRIFT * ctx.time),
            foam_detail_mix=(math.cos(streaking), math.sin(streaking)),
            log2_foam_detail_texel=math.log2(width / _SIDE),
        )

    @functools.cached_property
    def _texture(self) -> moderngl.Texture:
        return pattern_texture(self._resources, _foam_channels())


@functools.cache
def _foam_channels() -> Floats:
    """A net and streaks, which are standard normal, and then their squares."""
    side = _SIDE
    swirls = [3.8 * fractal(side, (8, 50), 1.5, seed) for seed in (4, 5)]
    nets = []
    for count, strength in _NETS.items():
        nearest, second = worley(side, count, seed=count)
        # Bubbles burst from the middle of a raft outward, and leave round holes in a net.
        nets.append(strength * (np.exp(-5 * (second - nearest)) + 0.5 * nearest))
    net = np.max(nets, axis=0) + 0.35 * np.sum(nets, axis=0)
    web = to_normal_distribution(
        domain_warp(net, *swirls) + 0.15 * fractal(side, (6, 220), 0.75, seed=9)
    )
    streaks = fractal(side, (4, 200), 0.85, seed=10, stretch=7)
    return np.array([web, streaks, web**2, streaks**2])

"""Gusts and slicks: a drifting factor on the water's roughness."""

import math

from ocean.gpu import Bindings
from ocean.render.core.context import ViewContext
from ocean.render.core.noise import NOISE_TEXELS
from ocean.render.core.patterns import seeded_place
from ocean.render.water.downwind import downwind_transform, ramp
from ocean.waves.warp import TileTransform
from ocean.waves.wind import scene_wind

_GUST_TILE_M = (2600.0, 1700.0)  # Along the wind, and across it.
_GUST_DRIFT = 0.35  # Of the wind's speed.
_SLICKS_TORN_BY = (3.0, 9.0)  # m/s


class Gusts(Bindings, glsl="water/gusts.glsl"):
    """Their pattern, and how strong it is."""

    HAS_GUSTS: bool = True
    gust_transform: TileTransform | None = None
    gust_mix: tuple[float, float] | None = None
    log2_gust_texel: float = math.log2(_GUST_TILE_M[1] / NOISE_TEXELS)


NO_GUSTS = Gusts(HAS_GUSTS=False)


def gusts(ctx: ViewContext) -> Gusts:
    """The noise tile's patchiness, laid along the scene's wind."""
    scene, wind = ctx.scene, scene_wind(ctx.scene)
    if not (wind.speed and scene.wind.gustiness):
        return NO_GUSTS
    slicks = 1 - ramp(wind.speed, *_SLICKS_TORN_BY)
    origin = ctx.view.origin_xz + seeded_place(scene.seed) * _GUST_TILE_M
    return Gusts(
        gust_transform=downwind_transform(wind, _GUST_TILE_M, origin, _GUST_DRIFT * ctx.time),
        gust_mix=(scene.wind.gustiness, scene.wind.gustiness * slicks),
    )

"""Patterns that drift with the wind: where their tiles lie, and the gusts and slicks."""

import math

from ocean.arrays import Floats
from ocean.environment.wind import Breeze, scene_wind
from ocean.gpu import Bindings
from ocean.render.core.context import ViewContext
from ocean.render.textures.noise import NOISE_TEXELS
from ocean.render.textures.patterns import seeded_place
from ocean.waves.physics import towards
from ocean.waves.warp import TileTransform, tile_transform

_STRAIN = 0.1

_GUST_TILE_M = (2600.0, 1700.0)  # Along the wind, and across it.
_GUST_DRIFT = 0.35  # Of the wind's speed.
_SLICKS_TORN_BY = (3.0, 9.0)  # m/s


def ramp(value: float, start: float, end: float) -> float:
    """0 up to `start`, and 1 from `end` on."""
    return min(max((value - start) / (end - start), 0), 1)


def downwind_transform(wind: Breeze, tile: tuple[float, float], origin: Floats) -> TileTransform:
    """For a tile of that length and width in metres, whose rows run downwind."""
    east, south = (-towards(wind.direction)).tolist()
    from_world = ((east / tile[0], south / tile[0]), (south / tile[1], -east / tile[1]))
    return tile_transform(from_world, origin.tolist(), _STRAIN)


class Gusts(Bindings, glsl="water/gusts.glsl"):
    """The pattern of gusts and slicks, and its strength."""

    gust_transform: TileTransform
    gust_mix: tuple[float, float]
    log2_gust_texel: float = math.log2(_GUST_TILE_M[1] / NOISE_TEXELS)


def gusts(ctx: ViewContext) -> Gusts:
    """The noise tile's patchiness, laid along the scene's wind."""
    scene, wind = ctx.scene, scene_wind(ctx.scene)
    gustiness = scene.wind.gustiness if ctx.wind.strongest.speed else 0.0
    slicks = 1 - ramp(wind.speed, *_SLICKS_TORN_BY)
    origin = ctx.water_origin - _GUST_DRIFT * ctx.blown + seeded_place(scene.seed) * _GUST_TILE_M
    return Gusts(
        gust_transform=downwind_transform(ctx.wind.strongest, _GUST_TILE_M, origin),
        gust_mix=(gustiness, gustiness * slicks),
    )

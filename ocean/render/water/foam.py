"""Foam's texture, and the surf that makes foam near a shore."""

import functools
import math
from statistics import NormalDist

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.environment.wind import scene_wind
from ocean.gpu import Bindings, ResourceOwner
from ocean.render.core.bindings.sea import SeaView
from ocean.render.core.context import ViewContext
from ocean.render.water.gusts import downwind_transform, ramp
from ocean.render.water.lace import LACE_TEXELS, lace_texels
from ocean.waves.physics import towards
from ocean.waves.warp import TileTransform

# No surf is left in water this many significant heights deep, unless a lone wave stands this share
# of the depth above the others.
_SURF_ENDS_HEIGHTS, _LEAST_BORE_SHARE = 5.0, 0.1

STREAK_TILE = (6.0, 2.5)  # Along the wind and across it, in widths of the detail's tile.
STREAK_LACE = 0.8  # How much of the lace frays them.

_FOAM_DRIFT = 0.02  # Of the wind's speed.
# Larger breakers leave a coarser net, so the tile grows with the wind.
_CALM_TILE_M, _TILE_M_PER_WIND = 10.0, 0.26
_CALM_STRETCH, _STRETCH_PER_STREAKING = 1.1, 0.7  # The tile's length over its width.
_STREAKS_GROW_BY = (6.0, 17.0)  # m/s
_MOST_STREAKING = math.radians(34)
# By the wind in m/s, the share of the sea under streaks: they begin at force 7, are dense at 9, and
# leave little water at 12.
_STREAK_WINDS, _STREAK_COVERS = (12.5, 15.5, 19, 22.6, 26.4, 35), (0, 0.025, 0.055, 0.1, 0.19, 0.5)
_AERATION_PER_COVER = 1.3
_STREAK_UNEVENNESS = 0.55  # The deviation that old breakers add to their pattern.
_MOST_STREAK_COVER = 0.6


class Surf(Bindings, glsl="water/surf.glsl"):
    """The foam of waves that break toward a shore."""

    HAS_SURF: bool


NO_SURF = Surf(HAS_SURF=False)


def surf(ctx: ViewContext, sea: SeaView) -> Surf:
    """Return the surf's bindings. It needs a shore, and waves."""
    has_shore = sea.surface.ground.HAS_LAND
    return Surf(HAS_SURF=bool(ctx.scene.water.foam and has_shore and sea.bounds.typical_height))


def deepest_surf(sea: SeaView) -> float:
    """There is none in water deeper than this, in metres."""
    bore = (sea.bounds.vertical - sea.field.vertical_reach) / _LEAST_BORE_SHARE
    return max(_SURF_ENDS_HEIGHTS * sea.bounds.typical_height, bore)


class FoamDetail(Bindings, glsl=("water/foam_detail.glsl", "water/lace.glsl")):
    """The pattern, and how far it has turned from a net into streaks."""

    HAS_BUBBLES: bool = False
    HAS_STREAKS: bool = False
    streak_transform: TileTransform | None = None
    streak_threshold: float | None = None
    gale_aeration: float = 0.0
    foam_detail: moderngl.Texture | None = None
    foam_detail_transform: TileTransform | None = None
    foam_detail_mix: tuple[float, float] | None = None
    foam_heading: Floats | None = None
    log2_foam_detail_texel: float | None = None


NO_FOAM_DETAIL = FoamDetail()


class FoamTexture(ResourceOwner):
    """Foam's fine pattern, which is made for the first scene that has foam."""

    def prepare(self, ctx: ViewContext, has_whitecaps: bool, has_surf: bool) -> FoamDetail:
        """Laid along the scene's wind."""
        wind, strongest = scene_wind(ctx.scene), ctx.wind.strongest
        origin = ctx.water_origin - _FOAM_DRIFT * ctx.blown
        self._texture.filter = ctx.quality.mip_filter
        width = _CALM_TILE_M + _TILE_M_PER_WIND * strongest.speed
        streaking, most = (
            _MOST_STREAKING * ramp(w.speed, *_STREAKS_GROW_BY) for w in (wind, strongest)
        )
        tile = (width * (_CALM_STRETCH + _STRETCH_PER_STREAKING * most), width)
        streaked = (
            float(np.interp(wind.speed, _STREAK_WINDS, _STREAK_COVERS)) * ctx.scene.water.foam
        )
        clear = min(1 - min(streaked, _MOST_STREAK_COVER), 1 - 1e-9)
        lines = (STREAK_TILE[0] * width, STREAK_TILE[1] * width)
        has_streaks = strongest.speed > _STREAK_WINDS[0] and ctx.scene.water.foam > 0
        return FoamDetail(
            HAS_STREAKS=has_streaks and has_whitecaps,
            streak_transform=downwind_transform(strongest, lines, origin),
            gale_aeration=min(_AERATION_PER_COVER * streaked, 1) * has_whitecaps,
            streak_threshold=math.hypot(1, STREAK_LACE, _STREAK_UNEVENNESS)
            * NormalDist().inv_cdf(clear),
            HAS_BUBBLES=ctx.quality.has_bubbles or has_surf or has_streaks,
            foam_detail=self._texture,
            foam_detail_transform=downwind_transform(strongest, tile, origin),
            foam_detail_mix=(math.cos(streaking), math.sin(streaking)),
            foam_heading=-towards(strongest.direction),
            log2_foam_detail_texel=math.log2(width / LACE_TEXELS),
        )

    @functools.cached_property
    def _texture(self) -> moderngl.Texture:
        texture: moderngl.Texture = self._resources.pattern(lace_texels())
        return texture

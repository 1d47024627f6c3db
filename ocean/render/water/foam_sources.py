"""Surf on a shore."""

from ocean.gpu import Bindings
from ocean.render.core.bindings.sea import SeaView
from ocean.render.core.context import ViewContext

BREAKING_DEPTH_HEIGHTS = 1.5  # Surf begins in water this many significant heights deep.

_SURF_PERIOD_S = 7.0
# No trace of surf is left in water this many breaking depths deep, unless a lone wave stands this
# share of the depth above the others.
_SURF_ENDS_DEPTHS, _LEAST_BORE_SHARE = 2.4, 0.1


class Surf(Bindings, glsl="water/surf.glsl"):
    """Lines of foam that run up a shore."""

    HAS_SURF: bool = True
    surf_phase: float = 0.0


NO_SURF = Surf(HAS_SURF=False)


def surf(ctx: ViewContext, sea: SeaView) -> Surf:
    """It needs a shore, and waves."""
    if not (ctx.scene.water.foam and ctx.scene.islands and sea.bounds.typical_height):
        return NO_SURF
    return Surf(surf_phase=ctx.time / _SURF_PERIOD_S % 1)


def deepest_surf(sea: SeaView) -> float:
    """There is none in water deeper than this, in metres."""
    bore = (sea.bounds.vertical - sea.field.significant_height) / _LEAST_BORE_SHARE
    return max(_SURF_ENDS_DEPTHS * BREAKING_DEPTH_HEIGHTS * sea.bounds.typical_height, bore)

"""What makes foam besides whitecaps: surf on a shore, and hulls that stir the water."""

from collections.abc import Sequence

import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Bindings
from ocean.render.core.bindings.sea import SeaView
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import Waterplane
from ocean.scene.landmarks import MAX_BUOYS
from ocean.waves.physics import towards
from ocean.waves.wind import scene_wind

MAX_WATERPLANES = MAX_BUOYS
BREAKING_DEPTH_HEIGHTS = 1.5  # Surf begins in water this many significant heights deep.

_SURF_PERIOD_S = 7.0
# No trace of surf is left in water this many breaking depths deep, unless a lone wave stands this
# share of the depth above the others.
_SURF_ENDS_DEPTHS, _LEAST_BORE_SHARE = 2.4, 0.1


class Surf(Bindings, glsl="water/surf.glsl"):
    """Lines of foam that run up a shore."""

    HAS_SURF: bool = True
    surf_phase: float = 0.0


class ContactFoam(Bindings, glsl="water/contact_foam.glsl"):
    """A ring of foam around whatever floats."""

    HAS_CONTACT_FOAM: bool = True
    waterplane_count: int = 0
    waterplanes: Floats | None = None
    foam_downwind: Floats | None = None


NO_SURF = Surf(HAS_SURF=False)
NO_CONTACT_FOAM = ContactFoam(HAS_CONTACT_FOAM=False)


def surf(ctx: ViewContext, sea: SeaView) -> Surf:
    """It needs a shore, and waves."""
    if not (ctx.scene.water.foam and ctx.scene.islands and sea.bounds.typical_height):
        return NO_SURF
    return Surf(surf_phase=ctx.time / _SURF_PERIOD_S % 1)


def deepest_surf(sea: SeaView) -> float:
    """There is none in water deeper than this, in metres."""
    bore = (sea.bounds.vertical - sea.field.significant_height) / _LEAST_BORE_SHARE
    return max(_SURF_ENDS_DEPTHS * BREAKING_DEPTH_HEIGHTS * sea.bounds.typical_height, bore)


def contact_foam(ctx: ViewContext, waterplanes: Sequence[Waterplane]) -> ContactFoam:
    """With positions measured from under the camera."""
    if not (ctx.scene.water.foam and waterplanes):
        return NO_CONTACT_FOAM
    discs = np.zeros((MAX_WATERPLANES, 3))
    discs[: len(waterplanes)] = [
        (*(each.rest - ctx.view.origin_xz), each.radius) for each in waterplanes
    ]
    return ContactFoam(
        waterplane_count=len(waterplanes),
        waterplanes=discs,
        foam_downwind=-towards(scene_wind(ctx.scene).direction),
    )

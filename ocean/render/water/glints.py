"""The sparkle in the sun's glitter."""

import math

from ocean.arrays import Floats
from ocean.gpu import Bindings
from ocean.render.core.context import ViewContext
from ocean.waves.field import WaveField

GLINT_PERIOD_M = 512.0
GLINT_LOOP_SECONDS = 64.0

_GLINT_ROUGHNESS = 0.17  # The share of the roughness that is left within one glint.
_GLINT_ROWS = 720  # The picture in which a pixel holds one glint.
_MOST_AVERAGING_SAMPLES = 4
_SMOOTH_SEA_SHARE = 0.2


class Glints(Bindings, glsl="water/glints.glsl"):
    """Tied to the world and the clock, in numbers small enough for float32."""

    glint_share: float
    glint_origin: Floats
    glint_time: float


def glints(ctx: ViewContext, field: WaveField) -> Glints:
    """A small picture is a large one averaged, so each of its pixels holds many glints."""
    glints_a_pixel = max(_GLINT_ROWS / ctx.view.size[1], 1) ** 2
    # A pixel's several samples average some of them already.
    glints_a_pixel /= math.sqrt(min(len(ctx.quality.samples), _MOST_AVERAGING_SAMPLES))
    # On a sea with no short waves to group them, sharp glints would look like static.
    most = 1.0 if field.cascades else _SMOOTH_SEA_SHARE
    return Glints(
        glint_share=most * max(1 - _GLINT_ROUGHNESS * glints_a_pixel, 0),
        glint_origin=ctx.view.origin_xz % GLINT_PERIOD_M,
        glint_time=ctx.time % GLINT_LOOP_SECONDS / GLINT_LOOP_SECONDS,
    )

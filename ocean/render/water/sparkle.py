"""The water's finest detail: capillary ripples, and the sparkle in the sun's glitter."""

import math

from ocean.arrays import Floats
from ocean.environment.wind import scene_wind
from ocean.gpu import Bindings
from ocean.render.core.bindings.sea import SeaView
from ocean.render.core.context import ViewContext
from ocean.render.textures.noise import NOISE_TEXELS
from ocean.render.water.gusts import downwind_transform
from ocean.waves.field import WaveField
from ocean.waves.physics import towards
from ocean.waves.warp import TileTransform

KEPT_OCTAVES = 3.0  # Each mip level takes an equal part of their variance, and so many take all.

_TILE_M = 1.0
_SHOWN_BELOW_M = 2**KEPT_OCTAVES * _TILE_M / NOISE_TEXELS  # The widest footprint that shows any.
_GROUP_SPEED = 0.22  # m/s. Ripples of every length from 1 to 20 cm travel at about this.
# In s/m, above a wind in m/s. Oil took nearly twice as much from Cox and Munk's slopes.
_VARIANCE_PER_WIND, _LEAST_WIND = 0.002, 1.4
_BEAT_HZ = 1.5  # Their crests slide through their groups.

GLINT_PERIOD_M = 512.0
GLINT_LOOP_SECONDS = 64.0

_GLINT_SHARE = 0.8
_GLINT_ROWS = 720  # The picture in which glints are as large as its pixels.
_SMOOTH_SEA_SHARE = 0.1


class Capillaries(Bindings, glsl="water/capillaries.glsl"):
    """A layer of the noise tile, running down the wind."""

    HAS_CAPILLARIES: bool = True
    capillary_transform: TileTransform | None = None
    capillary_phasor: tuple[float, float] | None = None
    capillary_variance: float | None = None
    log2_capillary_texel: float = math.log2(_TILE_M / NOISE_TEXELS)


NO_CAPILLARIES = Capillaries(HAS_CAPILLARIES=False)


def capillaries(ctx: ViewContext, sea: SeaView) -> Capillaries:
    """Return the capillary ripples, which need a wind, and a random sea to ride on."""
    wind, spacing = scene_wind(ctx.scene), 2**sea.surface.layers.slopes.log2_finest_spacing
    footprint = spacing * ctx.quality.filter_pixels / ctx.quality.finest_pixels
    is_too_far = ctx.profile.specialises_shaders and footprint > _SHOWN_BELOW_M
    if is_too_far or ctx.wind.strongest.speed <= _LEAST_WIND or not sea.field.cascades:
        return NO_CAPILLARIES
    strongest, angle = ctx.wind.strongest, math.tau * (ctx.time * _BEAT_HZ % 1)
    origin = ctx.water_origin + _GROUP_SPEED * ctx.time * towards(strongest.direction)
    transform = downwind_transform(strongest, (_TILE_M, _TILE_M), origin)
    return Capillaries(
        capillary_transform=transform,
        capillary_phasor=(math.cos(angle), math.sin(angle)),
        capillary_variance=_VARIANCE_PER_WIND * max(wind.speed - _LEAST_WIND, 0),
    )


class Glints(Bindings, glsl="water/glints.glsl"):
    """Tied to the world and the clock, in numbers small enough for float32."""

    glint_share: float
    glint_origin: Floats
    glint_time: float


def glints(ctx: ViewContext, field: WaveField) -> Glints:
    """A small picture is a large one averaged, so each of its pixels holds many glints."""
    sharpness = min(ctx.view.picture_size[1] / _GLINT_ROWS, 1) ** 0.7
    # On a sea with no short waves to group them, sharp glints would look like static.
    most = _GLINT_SHARE if field.cascades else _SMOOTH_SEA_SHARE
    return Glints(
        glint_share=most * sharpness,
        glint_origin=ctx.water_origin % GLINT_PERIOD_M,
        glint_time=ctx.time % GLINT_LOOP_SECONDS / GLINT_LOOP_SECONDS,
    )

"""The environment map: the whole sky with its clouds, as the water under the camera sees it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Bound, RenderTarget
from ocean.gpu.state import OVERWRITE, clear
from ocean.render.core.bindings.sky import EnvironmentMap
from ocean.render.core.context import ViewContext
from ocean.render.sky.cloud_march import OVER_FARTHER_CLOUD, draw_in_bands

_BLUR_PER_SLOPE = 1.7  # The radius of the clouds' blur, for the deviation of the finest slopes.
_UNSEEN_SHIFT = 0.035  # Of that blur, and of a texel.
_BLUR_TAPS = 12
_COLUMNS_A_ROW = 4
_BLUR_ROWS, _FEWEST_ROWS = 9.0, 32  # The clouds get this many rows, over their blur.
_EVEN = (1.0, 0.0, 1.0)  # The `environment_focus` that favours no heading.
_MIRRORING_BLUR = 0.1  # rad. Smoother water than this has the columns crowd about the view.
_MOST_ZOOM = 16


def environment_map(
    ctx: ViewContext, air: Bound, draws: Sequence[tuple[str, Bound]], state: object
) -> EnvironmentMap:
    """`draws` give the clouds, from far to near. The map is kept while their `state` is."""
    focus = _focus(ctx) if draws and _blur(ctx) < _MIRRORING_BLUR else _EVEN
    wanted = (air, ctx.quality.name, _blur(ctx), focus, state)
    if focus == _EVEN:
        ctx = replace(ctx, buffers=ctx.buffers.shared)
    return ctx.buffers.remember("environment", wanted, lambda: _draw(ctx, air, draws, focus))


def mirrored_origin(ctx: ViewContext, origin: Floats) -> Floats:
    """A place among the clouds, in steps too small to see in their reflection."""
    angle = _blur(ctx) + _BLUR_ROWS / ctx.quality.environment_rows
    step = _UNSEEN_SHIFT * ctx.scene.sky.cloud_altitude * angle
    return np.round(origin / step) * step


def _draw(
    ctx: ViewContext, air: Bound, draws: Sequence[tuple[str, Bound]], focus: tuple[float, ...]
) -> EnvironmentMap:
    """The rougher the water, the more blurred the clouds in it, and the fewer texels they need."""
    blur, most = _blur(ctx), ctx.quality.environment_rows
    rows = min(max(2 ** round(math.log2(_BLUR_ROWS / (blur + 1e-6))), _FEWEST_ROWS), most)
    clouds = _target(ctx, "environment clouds", rows if draws else 1, "f2")
    target = _target(ctx, "environment", min(2 * rows, most), "f4")
    inset = tuple(0.5 - 0.5 / side for side in target.texture.size)
    made = EnvironmentMap(environment_focus=focus, environment_inset=inset)
    clear(clouds.framebuffer, 0, 0, 0, 1)
    for fragment, bindings in draws:
        draw_in_bands(clouds, fragment, OVER_FARTHER_CLOUD, air, made, bindings)
    values: dict[str, Any] = {"environment_clouds": clouds.texture, "cloud_blur": blur}
    taps = _BLUR_TAPS if draws else 1
    target.draw("sky/environment_map.frag", OVERWRITE, air, made, blur_taps=taps, **values)
    return replace(made, environment_map=target.texture)


def _target(ctx: ViewContext, name: str, rows: int, dtype: str) -> RenderTarget:
    return ctx.buffers.get(name, RenderTarget, (_COLUMNS_A_ROW * rows, rows), dtype=dtype)


def _focus(ctx: ViewContext) -> tuple[float, ...]:
    """Return one that gives the view over half the columns. It turns in steps."""
    view = ctx.view
    reach = math.atan(float(view.half_extent.max())) + abs(math.radians(view.camera.pitch)) / 2
    zoom = min(2 ** max(math.floor(math.log2(2 / math.tan(reach / 2))), 0), _MOST_ZOOM)
    heading = round(math.radians(view.camera.heading) * zoom) / zoom
    return math.sin(heading), -math.cos(heading), float(zoom)


def _blur(ctx: ViewContext) -> float:
    return _BLUR_PER_SLOPE * math.sqrt(ctx.fine_slopes[0, 0] + ctx.fine_slopes[1, 1])

"""What marching a layer of clouds and marching a cloud bank share."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.environment.cloud_kinds import CloudShape
from ocean.geometry.view import View
from ocean.gpu import Bindings, Bound, RenderTarget
from ocean.gpu.state import DrawState, clear, scissored
from ocean.render.core.context import ViewContext
from ocean.render.core.quality import Quality, texel_pixels
from ocean.waves.warp import TileTransform

WIND_ALOFT = 1.5  # Against the wind at 10 m.
# Alpha is the share that gets through, so it dims what lies behind and multiplies that one's own.
OVER_FARTHER_CLOUD = DrawState(
    blend=(moderngl.ONE, moderngl.SRC_ALPHA, moderngl.ZERO, moderngl.SRC_ALPHA)
)
_MOST_RAYS = 200_000  # In one draw, which a GPU's watchdog must not take for a hang.
_TURN_SHARE = 0.03  # Of the field of view.
_WIDEST_STRETCH = 2.0  # A wider view would need too large a margin to turn in.
_SHARP_TEXEL_PIXELS = 1.4  # Reprojection would soften clouds that are marched more finely.
_ROWS_UNDER_HORIZON = 3  # For sky/cloud_layer.frag to repeat the horizon in.


class CloudSlab(Bindings, glsl=("sky/cloud_slab.glsl", "sky/cloud_density.glsl")):
    """One layer, or one bank."""

    IS_STRATIFORM: bool
    cloud_transform: TileTransform
    log2_cloud_tile: float
    cloud_base: float
    cloud_thickness: float
    cloud_patterns: tuple[float, ...]
    cloud_optical_depth: float
    cloud_steepness: float
    cloud_sag: float
    cloud_effort: float
    billow_scale: tuple[float, float, float]
    billow_height: float
    cloud_threshold: float | None = None
    IS_BANK: bool = False
    bank: int | None = None
    tile_to_bank: tuple[float, ...] | None = None

    @staticmethod
    def of(
        form: CloudShape, width: float, thickness: float, cover: float = 0, **rest: Any
    ) -> "CloudSlab":
        """With a coverage map of that width, in metres."""
        return CloudSlab(
            IS_STRATIFORM=not thickness,
            log2_cloud_tile=math.log2(width),
            cloud_thickness=thickness,
            cloud_patterns=form.patterns_under(cover),
            cloud_optical_depth=form.optical_depth,
            cloud_steepness=form.steepness,
            cloud_sag=form.sag,
            cloud_effort=form.effort,
            billow_scale=(form.billows, form.billows, form.billows * thickness / width),
            billow_height=form.billow_height,
            **rest,
        )


class CloudView(Bindings, glsl="sky/cloud_view.glsl"):
    """Clouds as the camera sees them, at a low resolution."""

    HAS_CLOUD_VIEW: bool = True
    cloud_view: moderngl.Texture | None = None
    to_cloud_view: Floats | None = None
    nearest_cloud: float = 0.0

    @staticmethod
    def of(
        texture: moderngl.Texture, view: View, parallax: Floats | None = None, nearest: float = 0.0
    ) -> "CloudView":
        """`parallax` is from that view's camera to the real one, over the clouds' height."""
        (left, top), (right, bottom) = view.edges.tolist()
        across, down = 1 / (right - left), 1 / (bottom - top)
        matrix = view.axes.T @ [[across, 0, 0], [0, down, 0], [-left * across, -top * down, 1]]
        if parallax is not None:
            matrix[1] += parallax @ matrix
        return CloudView(cloud_view=texture, to_cloud_view=matrix, nearest_cloud=nearest)


NO_CLOUD_VIEW = CloudView(HAS_CLOUD_VIEW=False)


def _cloudy_rows(target: RenderTarget, view: View, cloud_base: float) -> int:
    """How many from the top can show clouds. A software driver pays for every ray, even a miss."""
    rows = target.texture.height
    if view.height >= cloud_base:
        return rows
    return min(math.ceil(view.sky_share * rows) + _ROWS_UNDER_HORIZON, rows)


def draw_in_bands(
    target: RenderTarget,
    fragment: str,
    state: DrawState,
    *bindings: Bound,
    rows: int | None = None,
    **values: Any,
) -> None:
    """March the rays of every row, or of the first rows, in draws that are each short."""
    width, rows = target.texture.width, target.texture.height if rows is None else rows
    band = math.ceil(_MOST_RAYS / width)
    for first in range(0, max(rows, 1), band):
        with scissored(target.framebuffer, (0, first, width, min(band, rows - first))):
            target.draw(fragment, state, *bindings, **values)


def steadied(view: View, position: tuple[float, ...], quality: Quality) -> View:
    """Return the view to march from there. It turns in steps, and is wider by as much."""
    camera = view.camera
    pose: dict[str, object] = {"position": position}
    is_sharp = texel_pixels(quality.cloud_pixels, view.picture_size[1]) < _SHARP_TEXEL_PIXELS
    if is_sharp or view.corner_stretch > _WIDEST_STRETCH:
        return replace(view, camera=camera.model_copy(update=pose))
    step = _TURN_SHARE * camera.fov
    pose |= {
        name: round(getattr(camera, name) / step) * step for name in ("heading", "pitch", "roll")
    }
    extent = view.half_extent
    margins = math.radians(step) / 2 * (1 + extent * extent.sum() + 2 * extent[::-1])
    edges = view.edges + np.outer((-1, 1), margins)
    width, rows = np.ceil((edges[1] - edges[0]) * view.focal_lengths).astype(int).tolist()
    return replace(view, camera=camera.model_copy(update=pose)).window(edges, (width, rows))


def march_slabs(
    ctx: ViewContext,
    name: str,
    fragment: str,
    slabs: Iterable[CloudSlab],
    *bindings: Bound,
    **values: Any,
) -> moderngl.Texture:
    """Draw them from far to near, as the context's camera sees them, in the buffer of that name."""
    view, quality = ctx.view, ctx.quality
    pixels = texel_pixels(quality.cloud_pixels, view.picture_size[1])
    target = ctx.buffers.get(name, RenderTarget, view.size, pixels)
    clear(target.framebuffer, 0, 0, 0, 1)
    for slab in slabs:
        rows = _cloudy_rows(target, view, slab.cloud_base)
        draw_in_bands(
            target,
            fragment,
            OVER_FARTHER_CLOUD,
            slab,
            quality.clouds,
            bindings,
            rows=rows,
            **values,
        )
    return target.texture

"""Depth of field. Most light is gathered over each pixel's blur circle, and highlights are drawn
as discs, whose rims a gather would leave soft.
"""

import math

import moderngl

from ocean.geometry.view import NEAREST_PLANE_M, View
from ocean.gpu import QUAD_VERTICES, Bindings, Device, Mesh, RenderTarget
from ocean.gpu.state import ADDITIVE, OVERWRITE
from ocean.render.core.contract import PreparedView
from ocean.render.post.exposure import Exposure

SENSOR_HEIGHT_M = 0.024

_WIDEST_BLUR = 0.08  # A blur circle's radius, as a share of the picture's height.
_UNSEEN_BLUR_PIXELS = 0.25
_REACH_TEXELS = 3  # Across the widest blur's radius.
_BLOCKS_A_BLUR, _BLOCK_PIXELS = 5, (2, 16)  # Highlights this close together share one disc.
_LEAST_FOCUS = 1.1  # In focal lengths. A lens cannot focus nearer than one.


class _ThinLens(Bindings, glsl="post/defocus.glsl"):
    far_blur: float
    blur_metres: float
    widest_blur: float


def defocused(
    device: Device, lens: View, lit: PreparedView, radiance: moderngl.Texture, exposure: Exposure
) -> moderngl.Texture:
    """Return the radiance of one of a lens's faces, as its aperture blurs that."""
    if not lens.camera.f_stop:
        return radiance
    thin, buffers, size = _thin_lens(lens, lit.ctx.view), lit.ctx.buffers, radiance.size
    nearest = max(lit.screen.projection.near_plane, NEAREST_PLANE_M)
    widest = min(max(thin.far_blur, thin.blur_metres / nearest - thin.far_blur), thin.widest_blur)
    if widest < _UNSEEN_BLUR_PIXELS and not device.is_warming_up:
        return radiance
    with device.timed("defocus"):
        dim = buffers.get("defocus dim", RenderTarget, size, dtype="f4")
        blurred = buffers.get("defocused", RenderTarget, size, dtype="f4")
        bindings = lit.screen, thin, exposure
        dim.draw("post/defocus_split.frag", OVERWRITE, bindings, radiance=radiance)
        reach_pixels = math.ceil(thin.widest_blur / _REACH_TEXELS)
        blurred.draw(
            "post/defocus_gather.frag",
            OVERWRITE,
            bindings,
            radiance=radiance,
            dim=dim.texture,
            weighted=_weighted(lit, dim.texture),
            reach=_reach(lit, dim.texture, reach_pixels),
            reach_pixels=reach_pixels,
            taps=lit.ctx.quality.defocus_taps,
        )
        block = min(max(int(thin.far_blur / _BLOCKS_A_BLUR), _BLOCK_PIXELS[0]), _BLOCK_PIXELS[1])
        columns, rows = (math.ceil(side / block) for side in size)
        highlights = buffers.get("highlights", RenderTarget, (2 * columns, rows), dtype="f4")
        sources = {"radiance": radiance, "dim": dim.texture}
        highlights.draw("post/defocus_highlights.frag", OVERWRITE, bindings, block=block, **sources)
        buffers.get("discs", Mesh, "post/defocus_disc.vert").draw(
            blurred.framebuffer,
            "post/defocus_disc.frag",
            ADDITIVE,
            range(QUAD_VERTICES * columns * rows),
            bindings,
            highlights=highlights.texture,
            dim=dim.texture,
        )
    return blurred.texture


def _thin_lens(lens: View, face: View) -> _ThinLens:
    camera, focal_m = lens.camera, SENSOR_HEIGHT_M * lens.focal_length / lens.size[1]
    assert camera.f_stop
    assert not isinstance(camera.focus, str)
    focus = max(camera.focus or math.inf, _LEAST_FOCUS * focal_m)
    metres = face.focal_length * focal_m / camera.f_stop / 2 / (1 - focal_m / focus)
    widest = _WIDEST_BLUR * lens.size[1] * face.focal_length / lens.focal_length
    return _ThinLens(far_blur=metres / focus, blur_metres=metres, widest_blur=widest)


def _weighted(lit: PreparedView, dim: moderngl.Texture) -> moderngl.Texture:
    target = lit.ctx.buffers.get("defocus weighted", RenderTarget, dim.size, 2, "f4")
    target.draw("post/defocus_weigh.frag", OVERWRITE, dim=dim)
    target.texture.build_mipmaps(max_level=4)
    return target.texture


def _reach(lit: PreparedView, dim: moderngl.Texture, pixels: int) -> moderngl.Texture:
    """Return, for each tile, the widest nearer blur that could reach into it."""
    tiles, spread = (
        lit.ctx.buffers.get(f"defocus {name}", RenderTarget, dim.size, pixels, "f4")
        for name in ("tiles", "reach")
    )
    fragment, margin = "post/defocus_reach.frag", (_REACH_TEXELS, _REACH_TEXELS)
    tiles.draw(fragment, OVERWRITE, source=dim, stride=(pixels, pixels), margin=(0, 0))
    spread.draw(fragment, OVERWRITE, source=tiles.texture, stride=(1, 1), margin=margin)
    return spread.texture

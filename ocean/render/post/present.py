"""Puts a finished picture on a window, or on a caller's framebuffer."""

from typing import Any, NamedTuple

import moderngl

from ocean.arrays import Size
from ocean.gpu import Device
from ocean.gpu.state import OVERWRITE, DrawState

_REPLACE_DEPTHS = DrawState(depth_test="1", writes_depth=True)


class Depths(NamedTuple):
    """A G-buffer, and the planes between which its depths are stored, in metres."""

    gbuffer: moderngl.Texture
    near: float
    far: float


def present(
    device: Device, target: Any, picture: moderngl.Texture, depths: Depths | None = None
) -> None:
    """Fill a target's viewport. It is drawn and not copied, so any multisampling is served."""
    gbuffer, near, far = depths or Depths(picture, 0.0, 1.0)
    with device.timed("present"):
        device.draw_fullscreen(
            target,
            "post/present.frag",
            _REPLACE_DEPTHS if depths else OVERWRITE,
            picture=picture,
            gbuffer=gbuffer,
            to_picture=_upside_down(target.viewport, (1, 1)),
            to_gbuffer=_upside_down(target.viewport, gbuffer.size),
            depth_terms=(far / (far - near), far * near / (far - near)),
        )


def _upside_down(viewport: tuple[int, ...], size: Size) -> tuple[float, ...]:
    """Return the scale and the offset from a viewport's pixels to a picture with row 0 on top."""
    left, bottom, width, height = viewport
    across, down = size[0] / width, size[1] / height
    return across, -down, -left * across, (bottom + height) * down

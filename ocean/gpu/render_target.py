"""`RenderTarget`: a texture to draw on."""

import math
from typing import Any

from ocean.gpu.bindings import Bound
from ocean.gpu.device import Device
from ocean.gpu.resources import ResourceOwner, Size
from ocean.gpu.state import DrawState


class RenderTarget(ResourceOwner):
    """It covers a picture of `size`, with texels that are `downscale` pixels wide."""

    def __init__(self, device: Device, size: Size, downscale: float = 1, dtype: str = "f2") -> None:
        super().__init__(device)
        width, height = (math.ceil(side / downscale) for side in size)
        self.texture = self._resources.texture((width, height), dtype)
        self.framebuffer = self._resources.framebuffer([self.texture])

    def draw(
        self,
        fragment: str,
        state: DrawState,
        /,
        *bindings: Bound,
        rows: int | None = None,
        **values: Any,
    ) -> None:
        """Run a fragment shader on every texel, or on the first rows."""
        width, height = self.texture.size
        self.framebuffer.viewport = (0, 0, width, height if rows is None else rows)
        self._device.draw_fullscreen(self.framebuffer, fragment, state, *bindings, **values)

"""Reads back a picture that was shaded at half its columns, and stretches it on the way.

A software driver pays by the fragment, so writing four pixels in each takes half the time.
"""

from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Size
from ocean.gpu import RenderTarget
from ocean.gpu.download import Downloads
from ocean.gpu.state import OVERWRITE
from ocean.render.core.view_buffers import ViewBuffers

_PIXELS_A_TEXEL, _WORDS_A_TEXEL = 4, 3


def can_pack(shaded: Size, size: Size) -> bool:
    """Return whether a picture of `size` has twice the columns shaded, and fills whole texels."""
    return (2 * shaded[0], shaded[1]) == size and size[0] % _PIXELS_A_TEXEL == 0


def start_packed_read(
    downloads: Downloads, buffers: ViewBuffers, shaded: moderngl.Texture
) -> Callable[[], NDArray[Any]]:
    """Return what collects the stretched picture, as rows of RGB bytes."""
    width, height = 2 * shaded.width, shaded.height
    packed = buffers.get("packed", RenderTarget, (width // _PIXELS_A_TEXEL, height), dtype="u4")
    packed.draw("post/packed_rgb.frag", OVERWRITE, source=shaded, last_column=shaded.width - 1)
    words = downloads.pixels(packed.framebuffer, _WORDS_A_TEXEL, np.uint32)
    return lambda: words().view(np.uint8).reshape(height, width, 3)

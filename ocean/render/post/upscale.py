"""Stretches a picture that was shaded at a reduced resolution over the whole frame."""

import moderngl

from ocean.gpu import Device
from ocean.gpu.state import OVERWRITE
from ocean.render.core.gbuffer import texture_of


def upscale(device: Device, source: moderngl.Framebuffer, target: moderngl.Framebuffer) -> None:
    """With linear filtering."""
    (width, height), (full_width, full_height) = source.size, target.size
    with device.timed("tone"):
        device.draw_fullscreen(
            target,
            "post/upscale.frag",
            OVERWRITE,
            ADDS_ROWS=height != full_height,
            source=texture_of(source),
            source_size=source.size,
            source_scale=(width / full_width, height / full_height),
        )

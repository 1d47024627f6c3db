"""Keeps the pixels of solids that never move, for as long as a camera stands still too.

A kept pixel is the very one that would be drawn, so a frame is the same either way.
"""

from collections.abc import Callable

import moderngl

from ocean.arrays import Size
from ocean.gpu import Device, ResourceOwner
from ocean.gpu.state import clear


class KeptPixels(ResourceOwner):
    """A G-buffer of the still solids alone, and the materials that it shows."""

    def __init__(self, device: Device, size: Size) -> None:
        super().__init__(device)
        make = self._resources
        self.gbuffer = make.framebuffer([make.texture(size)], make.depths(size))
        self.classes = make.framebuffer([], classes := make.depths(size))
        self.materials = make.framebuffer([make.texture(size)], classes)
        self.has_materials = False


class StillSolids(ResourceOwner):
    """Nothing is kept until a view comes twice in a row, so a moving camera pays nothing."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._kept = self._resources.keyed()
        self._last_key: object = None
        self._kept_for: object = None

    def start(
        self,
        target: moderngl.Framebuffer,
        key: object,
        draw: Callable[[moderngl.Framebuffer], None],
    ) -> KeptPixels | None:
        """Fill a G-buffer afresh with what `draw` records. The `key` is all that it depends on."""
        is_repeated, self._last_key = key is not None and key == self._last_key, key
        if not is_repeated:
            clear(target, depths=True)
            draw(target)
            return None
        kept: KeptPixels = self._kept.get_or_create(KeptPixels, target.size)
        if key != self._kept_for:
            self._kept_for, kept.has_materials = None, False
            clear(kept.gbuffer, depths=True)
            draw(kept.gbuffer)
            self._kept_for = key
        target.depth_mask = True
        target.use()  # A copy heeds the bound target's scissor.
        self._device.ctx.copy_framebuffer(target, kept.gbuffer)
        return kept

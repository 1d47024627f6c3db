"""The pictures that a frame passes through."""

from functools import cached_property

import moderngl

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Size


class Targets:
    """Framebuffers of one size. They share a depth buffer, which tells the kinds of pixel apart."""

    def __init__(self, device: Device, size: Size) -> None:
        self.size = size
        self._device = device
        self._resources = Resources(device.ctx)
        self._depth = self._resources.own(device.ctx.depth_renderbuffer(size))
        try:
            self.depth = self._resources.framebuffer([], self._depth)
            self.surface = self._target("f4", writes_depth=True)
            """What each pixel sees: see `surface/hit.glsl`."""
            self.radiance = self._target("f4")
            self.colour = self._target("f1")
        except BaseException:
            self.release()
            raise

    @cached_property
    def normals(self) -> moderngl.Framebuffer:
        """Made only when the pass is asked for."""
        return self._target("f4")

    def release(self) -> None:
        """Free them all."""
        self._device.unbind_target()
        self._resources.release()

    def _target(self, dtype: str, writes_depth: bool = False) -> moderngl.Framebuffer:
        texture = self._resources.texture(self.size, dtype)
        target = self._resources.framebuffer([texture], self._depth)
        target.depth_mask = writes_depth
        return target

"""The pictures that a frame passes through."""

import math
from functools import cached_property

import moderngl

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Size
from ocean.gpu.shader import Inputs


class Sketch:
    """A picture of the whole view, which may be smaller than the frame."""

    def __init__(self, device: Device, size: Size, shrink: float = 1, dtype: str = "f2") -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        width, height = (math.ceil(side / shrink) for side in size)
        self.texture = self._resources.texture((width, height), dtype)
        self.target = self._resources.framebuffer([self.texture])

    def fill(
        self,
        fragment: str,
        inputs: Inputs,
        blend: tuple[int, ...] | None = None,
        rows: int | None = None,
    ) -> None:
        """Run a shader, which is given `sketch_size`, on every pixel, or on the first rows."""
        ctx, size = self._device.ctx, self.texture.size
        self.target.viewport = (0, 0, size[0], size[1] if rows is None else rows)
        self.target.use()
        ctx.enable_only(moderngl.BLEND if blend else moderngl.NOTHING)
        if blend:
            ctx.blend_func = blend  # type: ignore[assignment]
        self._device.fill(fragment, {**inputs, "sketch_size": size})

    def release(self) -> None:
        """Free the GL objects."""
        self._device.unbind_target()
        self._resources.release()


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

"""The G-buffer, and the other pictures that a frame passes through."""

import enum
from functools import cached_property

import moderngl
import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Size
from ocean.gpu import Device, ResourceOwner
from ocean.gpu.state import clear


class MaterialClass(enum.IntEnum):
    """What a pixel shows. These are the values of the `mask` pass."""

    SKY = 0
    WATER = 1
    LAND = 2
    OBJECT = 3


def decode(texels: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.uint8]]:
    """The depths and material classes in texels of the G-buffer, as core/gbuffer.glsl has them."""
    depth, marker = texels[..., 2], texels[..., 3]
    return depth, np.where(marker < 0, -marker, depth > 0).astype(np.uint8)


def decode_instances(texels: NDArray[np.float32]) -> NDArray[np.uint16]:
    """The objects' instances in texels of a G-buffer that is not lit, and 0 for all else."""
    instances, is_object = (
        np.zeros(texels.shape[:-1], np.uint16),
        texels[..., 3] <= -float(MaterialClass.OBJECT),
    )
    instances[is_object] = texels[..., 1][is_object]
    return instances


def texture_of(target: moderngl.Framebuffer) -> moderngl.Texture:
    """The texture that one of the `FrameTargets` draws into."""
    (texture,) = target.color_attachments
    assert isinstance(texture, moderngl.Texture)
    return texture


class FrameTargets(ResourceOwner):
    """Framebuffers of one size. They share a depth buffer, which later holds each pixel's class."""

    def __init__(self, device: Device, size: Size) -> None:
        super().__init__(device)
        self.size = size
        self._depth = self._resources.depths(size)
        try:
            self.depth = self._resources.framebuffer([], self._depth)
            self.gbuffer = self._target("f4")
            self.radiance = self._target("f4")
            self.colour = self._target("f1")
            clear(self.radiance)  # So that a pixel that a driver fails to shade is black.
        except BaseException:
            self.release()
            raise

    @cached_property
    def normals(self) -> moderngl.Framebuffer:
        """With foam in the fourth channel. It is made only when one of the two is asked for."""
        return self._target("f4")

    @cached_property
    def flow(self) -> moderngl.Framebuffer:
        """As post/optical_flow.glsl writes it."""
        return self._target("f4")

    @cached_property
    def materials(self) -> moderngl.Framebuffer:
        """For the first pass of a `ShadingModel` that has one."""
        return self._target("f4")

    def _target(self, dtype: str) -> moderngl.Framebuffer:
        return self._resources.framebuffer([self._resources.texture(self.size, dtype)], self._depth)

"""Makes GL objects and frees them together, since moderngl frees nothing by itself."""

import math
import sys
from collections.abc import Callable, Sequence
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

import moderngl
import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Size
from ocean.errors import GraphicsError
from ocean.gpu.bindings import Bound
from ocean.gpu.device import Device
from ocean.gpu.mipmaps import upload_mipmaps
from ocean.gpu.state import DrawState

Depths = moderngl.Renderbuffer | moderngl.Texture


class _Releasable(Protocol):
    def release(self) -> None: ...


_Owned = TypeVar("_Owned", bound=_Releasable)
_Key = ParamSpec("_Key")


class Resources:
    """A set of GL objects with one lifetime. It can be filled again after `release`."""

    def __init__(self, device: Device) -> None:
        self._device, self._ctx = device, device.ctx
        self._owned: list[_Releasable] = []

    def own(self, resource: _Owned) -> _Owned:
        """Take on freeing something made elsewhere."""
        self._owned.append(resource)
        return resource

    def texture(
        self, size: Size, dtype: str = "f4", data: Any = None, wraps: bool = False
    ) -> moderngl.Texture:
        """An RGBA texture that is filtered linearly, and clamped at its edges unless it wraps."""
        texture = self.own(self._ctx.texture(size, 4, data, dtype=dtype))
        texture.repeat_x = texture.repeat_y = wraps
        return texture

    def constant_texture(self, value: float) -> moderngl.Texture:
        """Reads as that value everywhere. It stands in for a pass that a view has no need of."""
        return self.texture((1, 1), data=np.full(4, value, np.float32))

    def texture_array(
        self, size: Size, layers: int, dtype: str = "f4", data: Any = None
    ) -> moderngl.TextureArray:
        """Layers of RGBA textures that are filtered linearly and repeat."""
        return self.own(self._ctx.texture_array((*size, layers), 4, data, dtype=dtype))

    def pattern(self, texels: NDArray[Any]) -> Any:
        """A texture that repeats and has mipmaps, from a square of RGBA halves, layers of such
        squares, or a cube of bytes. Its side is a power of two.
        """
        side = texels.shape[1]
        texture: moderngl.Texture | moderngl.TextureArray | moderngl.Texture3D
        if texels.dtype == np.uint8:
            texture = self.own(self._ctx.texture3d((side, side, side), 1, texels.tobytes()))
        elif texels.ndim == 3:
            texture = self.texture((side, side), "f2", texels, wraps=True)
        else:
            texture = self.texture_array((side, side), len(texels), "f2", texels)
        if sys.platform == "linux":
            upload_mipmaps(texture, texels)
        else:
            texture.build_mipmaps()
        return texture

    def buffer(self, data: NDArray[Any]) -> moderngl.Buffer:
        """A buffer that starts with the array's bytes."""
        return self.own(self._ctx.buffer(np.ascontiguousarray(data)))

    def depths(self, size: Size) -> Depths:
        """A depth buffer. Passes that run as kernels have to read it as a texture."""
        if not self._device.runs_passes_as_kernels:
            return self.own(self._ctx.depth_renderbuffer(size))
        texture = self.own(self._ctx.depth_texture(size))
        texture.compare_func, texture.filter = "", (moderngl.NEAREST, moderngl.NEAREST)
        return texture

    def framebuffer(
        self, colours: Sequence[moderngl.Texture], depth: Depths | None = None
    ) -> moderngl.Framebuffer:
        """A target that draws into the given attachments."""
        try:
            return self.own(self._ctx.framebuffer(colours, depth))
        except moderngl.Error as error:
            reason = f"the driver could not make a picture this large; try a smaller one ({error})"
            raise GraphicsError(reason) from None

    def keyed(self) -> "KeyedResource[Any]":
        """A place for something that is made later, and again whenever its inputs change."""
        return self.own(KeyedResource(self._device))

    def release(self) -> None:
        """Free everything, newest first."""
        while self._owned:
            if isinstance(self._owned[-1], moderngl.Framebuffer):
                self._device.unbind_target()
            self._owned.pop().release()


class ResourceOwner:
    """The base of whatever holds GL objects for as long as it lives."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._resources = Resources(device)

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()


class KeyedResource(Generic[_Owned]):
    """Holds one thing, and frees it to make another when the arguments that made it change."""

    def __init__(self, device: Device) -> None:
        self.held: _Owned | None = None
        self._device = device
        self._key: object = None

    def get_or_create(
        self,
        make: Callable[Concatenate[Device, _Key], _Owned],
        *arguments: _Key.args,
        **keywords: _Key.kwargs,
    ) -> _Owned:
        """What `make(device, ...)` gives."""
        key = (arguments, keywords)
        if self.held is None or key != self._key:
            self.release()
            self.held = make(self._device, *arguments, **keywords)
        self._key = key  # An equal key, kept so that the next one compares by identity.
        return self.held

    def release(self) -> None:
        """Free it, if there is one."""
        if self.held is not None:
            self.held.release()
        self.held = self._key = None


class RenderTarget(ResourceOwner):
    """A texture to draw on. It covers a picture of `size`, in texels `downscale` pixels wide."""

    def __init__(self, device: Device, size: Size, downscale: float = 1, dtype: str = "f2") -> None:
        super().__init__(device)
        width, height = (math.ceil(side / downscale) for side in size)
        self.texture = self._resources.texture((width, height), dtype)
        self.framebuffer = self._resources.framebuffer([self.texture])

    def draw(self, fragment: str, state: DrawState, /, *bindings: Bound, **values: Any) -> None:
        """Run a fragment shader on every texel."""
        self._device.draw_fullscreen(self.framebuffer, fragment, state, *bindings, **values)

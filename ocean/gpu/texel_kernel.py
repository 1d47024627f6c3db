"""Runs a `.kernel` shader, which gives one value for each texel of a texture."""

import math

import moderngl

from ocean.gpu.bindings import Inputs
from ocean.gpu.shader import ComputeProgram, FullscreenPass
from ocean.gpu.state import OVERWRITE

GROUP_SIDE = 16
COMPUTE_MAIN, FRAGMENT_MAIN = "gpu/texel_kernel.comp", "gpu/texel_kernel.frag"

Target = moderngl.Texture | moderngl.TextureArray


def dispatch_kernel(
    kernel: ComputeProgram, target: Target, rows: int, layers: range, inputs: Inputs
) -> None:
    """A texture that is no array has the one layer 0."""
    across, down = (math.ceil(side / GROUP_SIDE) for side in (target.width, rows))
    kernel.dispatch((across, down, len(layers)), inputs | {"target": target})


class KernelCanvases:
    """The framebuffers through which a fragment shader fills a texture, where there is no compute.

    moderngl cannot attach a layer of an array. So the layers are drawn one under another on a
    plain texture, and copied across through a buffer, which never leaves the GPU.
    """

    def __init__(self, ctx: moderngl.Context, idle_target: moderngl.Framebuffer) -> None:
        self._ctx, self._idle_target = ctx, idle_target
        self._canvases: dict[moderngl.Texture, moderngl.Framebuffer] = {}
        self._stacks: dict[tuple[int, int, str], tuple[moderngl.Texture, moderngl.Buffer]] = {}

    def draw(
        self, kernel: FullscreenPass, target: Target, rows: int, layers: range, inputs: Inputs
    ) -> None:
        """As `dispatch_kernel`."""
        if isinstance(target, moderngl.Texture):
            self._draw(kernel, target, rows, inputs)
            return
        stack, buffer = self._stack(target.width, target.height * len(layers), target.dtype)
        self._draw(kernel, stack, stack.height, inputs)
        self._canvases[stack].read_into(buffer, components=4, dtype=target.dtype)
        target.write(buffer, (0, 0, layers.start, target.width, target.height, len(layers)))

    def release(self) -> None:
        """Free everything. It stays usable."""
        self._free_canvases(list(self._canvases))
        while self._stacks:
            for each in self._stacks.popitem()[1]:
                each.release()

    def _draw(
        self, kernel: FullscreenPass, texture: moderngl.Texture, rows: int, inputs: Inputs
    ) -> None:
        if texture not in self._canvases:
            self._free_canvases(list(filter(_is_released, self._canvases)))
            self._canvases[texture] = self._ctx.framebuffer([texture])
        self._canvases[texture].viewport = (0, 0, texture.width, rows)
        kernel.draw(self._canvases[texture], OVERWRITE, inputs | {"fullscreen_depth": 0.0})

    def _stack(self, width: int, rows: int, dtype: str) -> tuple[moderngl.Texture, moderngl.Buffer]:
        if (width, rows, dtype) not in self._stacks:
            texture = self._ctx.texture((width, rows), 4, dtype=dtype)
            buffer = self._ctx.buffer(reserve=width * rows * 4 * int(dtype[-1]), dynamic=True)
            self._stacks[width, rows, dtype] = texture, buffer
        return self._stacks[width, rows, dtype]

    def _free_canvases(self, textures: list[moderngl.Texture]) -> None:
        for texture in textures:
            self._idle_target.use()  # See `Device.unbind_target`.
            self._canvases.pop(texture).release()


def _is_released(texture: moderngl.Texture) -> bool:
    return isinstance(texture.mglo, moderngl.InvalidObject)

"""`RehearsalDevice`: draws nothing, and hands each draw to the `Compilers` as a job.

llvmpipe compiles a shader for the formats, filters and blending that it is drawn with, so a job
describes those too.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

import moderngl

from ocean.gpu.bindings import Inputs
from ocean.gpu.device import Device
from ocean.gpu.shader import Copies, Streams
from ocean.gpu.software.compilers import Compilers
from ocean.gpu.state import DrawState

_TEXTURE = re.compile(r"uniform (?:writeonly )?(sampler|image)\w+ (\w+);")
_MAKERS = {
    moderngl.Texture: "texture",
    moderngl.TextureArray: "texture_array",
    moderngl.Texture3D: "texture3d",
}


class RehearsalDevice(Device):
    """It shares a real device's context. Its textures are real, and stay unwritten."""

    def __init__(self, real: Device) -> None:
        vars(self).update(vars(real.for_new_user()))
        self.programs = type(real.programs)()

    def _link(self, kind: Callable[..., Any], *parts: Any) -> Any:
        return _Understudy(self.compilers, [part.text for part in parts[:2]])


class _Understudy:
    """Stands in for any kind of program."""

    def __init__(self, compilers: Compilers, sources: list[str]) -> None:
        self._compilers, self._sources = compilers, sources
        self._textures = _TEXTURE.findall("".join(sources))

    def dispatch(self, groups: tuple[int, ...], inputs: Inputs) -> None:
        self._submit(inputs)

    def draw(self, target: moderngl.Framebuffer, state: DrawState, inputs: Inputs) -> None:
        self._submit(inputs, _drawing(target, state, []))

    def draw_meshes(
        self,
        target: moderngl.Framebuffer,
        state: DrawState,
        inputs: Inputs,
        copies: Sequence[Copies],
    ) -> None:
        self._submit(inputs, _drawing(target, state, copies[0][0].streams))

    def release(self) -> None:
        """There is nothing to free."""

    def _submit(self, inputs: Inputs, drawing: dict[str, Any] | None = None) -> None:
        textures = {
            name: _described(inputs[name]) for _, name in self._textures if inputs.get(name)
        }
        images = [name for kind, name in self._textures if kind == "image"]
        job = {"sources": self._sources, "textures": textures, "images": images}
        self._compilers.submit(job | (drawing or {}))


def _drawing(target: moderngl.Framebuffer, state: DrawState, streams: Streams) -> dict[str, Any]:
    return {
        "colours": [each.dtype for each in target.color_attachments],
        "has_depths": target.depth_attachment is not None,
        "state": (state.blend, state.depth_test, state.writes_depth, state.flags),
        "streams": streams,
    }


def _described(texture: Any) -> dict[str, Any]:
    """Of its size, the driver heeds only which sides are powers of two."""
    is_depth = getattr(texture, "depth", None) is True
    settings = ("filter", "repeat_x", "repeat_y", "repeat_z", *["compare_func"] * is_depth)
    return {
        "maker": "depth_texture" if is_depth else _MAKERS[type(texture)],
        "size": [6 if side & (side - 1) else 4 for side in texture.size],
        "format": {} if is_depth else {"components": texture.components, "dtype": texture.dtype},
        "has_mipmaps": texture.filter[0] not in (moderngl.NEAREST, moderngl.LINEAR),
        "sampling": {name: getattr(texture, name) for name in settings if hasattr(texture, name)},
    }

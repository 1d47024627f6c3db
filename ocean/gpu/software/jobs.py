"""Describes a draw as a job for `ocean.compiler`.

llvmpipe compiles a shader for the formats, filters and blending that it is drawn with, so a job
has those too.
"""

import re
from typing import Any, NamedTuple

import moderngl

from ocean.gpu.bindings import Inputs
from ocean.gpu.shader import Streams
from ocean.gpu.state import DrawState

_TEXTURE = re.compile(r"uniform (?:writeonly )?(sampler|image)\w+ (\w+);")
_MAKERS = {
    moderngl.Texture: "texture",
    moderngl.TextureArray: "texture_array",
    moderngl.Texture3D: "texture3d",
}


class Drawing(NamedTuple):
    """What a draw has, and a dispatch lacks."""

    target: moderngl.Framebuffer
    state: DrawState
    streams: Streams


def job_of(sources: list[str], inputs: Inputs, drawing: Drawing | None) -> dict[str, Any]:
    """Return it as plain data."""
    declared = _TEXTURE.findall("".join(sources))
    job = {
        "sources": sources,
        "textures": {name: _described(inputs[name]) for _, name in declared if inputs.get(name)},
        "images": [name for kind, name in declared if kind == "image"],
    }
    if not drawing:
        return job
    target, state, streams = drawing
    return job | {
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

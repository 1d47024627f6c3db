"""Makes a pattern's mipmaps in NumPy, on Linux.

llvmpipe would compile a shader for each format's on every run, and it rounds bytes upward at each
level. moderngl cannot upload a level, so this calls OpenGL itself.
"""

import ctypes
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

_UNPACK_ALIGNMENT = 0x0CF5
# GL's target, and the axes of the texels that are halved.
_KINDS = {
    moderngl.Texture: (0x0DE1, (0, 1)),
    moderngl.TextureArray: (0x8C1A, (1, 2)),
    moderngl.Texture3D: (0x806F, (0, 1, 2)),
}
# GL's internal format, format and type: for one byte, and for four halves, which go as floats.
_FORMATS = {"f1": (0x8229, 0x1903, 0x1401), "f2": (0x881A, 0x1908, 0x1406)}


def upload_mipmaps(texture: Any, texels: NDArray[Any]) -> None:
    """For a texture that holds those texels, and whose sides are one power of two."""
    gl, (target, axes) = ctypes.CDLL("libGL.so.1"), _KINDS[type(texture)]
    upload, dimensions = getattr(gl, f"glTexImage{len(texture.size)}D"), len(texture.size)
    internal_format, *layout = _FORMATS[texture.dtype]
    texture.use()
    gl.glPixelStorei(_UNPACK_ALIGNMENT, 1)
    means = texels.astype(np.float32)
    for level in range(1, texels.shape[1].bit_length()):
        for axis in axes:
            means = _halved(means, axis)
        rounded = np.rint(means) if texture.dtype == "f1" else means
        data = np.ascontiguousarray(rounded, np.uint8 if texture.dtype == "f1" else np.float32)
        size, pointer = data.shape[:dimensions][::-1], ctypes.c_void_p(data.ctypes.data)
        upload(target, level, internal_format, *size, 0, *layout, pointer)
    texture.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR


def _halved(texels: NDArray[Any], axis: int) -> NDArray[Any]:
    lines = texels.swapaxes(0, axis)
    means: NDArray[Any] = (lines[::2] + lines[1::2]) / 2
    return means.swapaxes(0, axis)

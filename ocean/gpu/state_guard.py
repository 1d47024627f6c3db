"""`StateGuard`: sets a caller's GL state aside while Ocean draws, and then puts it back."""

import contextlib
import ctypes
from collections.abc import Callable, Iterator
from ctypes import c_double, c_float, c_int, c_ssize_t, c_ubyte, c_uint, c_void_p
from functools import partial
from typing import Any, NamedTuple

from ocean.gpu import gl
from ocean.gpu.capabilities import COMPUTE_GL
from ocean.gpu.native import gl_function

DRAW_BUFFERS = 8
_TEXTURE_UNITS = 32  # 16 for each of a program's two shaders.
_UNIFORM_BLOCKS = 8
_CLIP_CONTROL_GL = 450

_SWITCHED_OFF = (
    *(gl.CULL_FACE, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.SCISSOR_TEST, gl.DEPTH_CLAMP),
    *(gl.RASTERIZER_DISCARD, gl.PROGRAM_POINT_SIZE, gl.LINE_SMOOTH, gl.POLYGON_SMOOTH),
    *(gl.POLYGON_OFFSET_FILL, gl.COLOR_LOGIC_OP, gl.FRAMEBUFFER_SRGB, gl.PRIMITIVE_RESTART),
    *(gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_COVERAGE, gl.SAMPLE_MASK, gl.SAMPLE_SHADING),
    *(gl.POLYGON_OFFSET_LINE, gl.POLYGON_OFFSET_POINT, gl.TEXTURE_CUBE_MAP_SEAMLESS),
    *range(gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE0 + 8),
)
_PIXEL_LAYOUTS = (
    *(gl.PACK_SWAP_BYTES, gl.PACK_ROW_LENGTH, gl.PACK_IMAGE_HEIGHT),
    *(gl.PACK_SKIP_PIXELS, gl.PACK_SKIP_ROWS, gl.PACK_SKIP_IMAGES),
    *(gl.UNPACK_SWAP_BYTES, gl.UNPACK_ROW_LENGTH, gl.UNPACK_IMAGE_HEIGHT),
    *(gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_IMAGES),
)
# Each target, and the name under which its binding is read.
_BUFFERS = {
    gl.ARRAY_BUFFER: gl.ARRAY_BUFFER_BINDING,
    gl.COPY_READ_BUFFER: gl.COPY_READ_BUFFER,
    gl.COPY_WRITE_BUFFER: gl.COPY_WRITE_BUFFER,
    gl.PIXEL_PACK_BUFFER: gl.PIXEL_PACK_BUFFER_BINDING,
    gl.PIXEL_UNPACK_BUFFER: gl.PIXEL_UNPACK_BUFFER_BINDING,
    gl.UNIFORM_BUFFER: gl.UNIFORM_BUFFER_BINDING,
}
_FRAMEBUFFERS = {
    gl.DRAW_FRAMEBUFFER: gl.DRAW_FRAMEBUFFER_BINDING,
    gl.READ_FRAMEBUFFER: gl.READ_FRAMEBUFFER_BINDING,
}
_TEXTURES = {
    gl.TEXTURE_2D: gl.TEXTURE_BINDING_2D,
    gl.TEXTURE_3D: gl.TEXTURE_BINDING_3D,
    gl.TEXTURE_2D_ARRAY: gl.TEXTURE_BINDING_2D_ARRAY,
}
_BLEND_FACTORS = gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA
_BLEND_EQUATIONS = gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA
_UNIFORM_RANGE = gl.UNIFORM_BUFFER_BINDING, gl.UNIFORM_BUFFER_START, gl.UNIFORM_BUFFER_SIZE
_IMAGE = (
    *(gl.IMAGE_BINDING_NAME, gl.IMAGE_BINDING_LEVEL, gl.IMAGE_BINDING_LAYERED),
    *(gl.IMAGE_BINDING_LAYER, gl.IMAGE_BINDING_ACCESS, gl.IMAGE_BINDING_FORMAT),
)

_Values = tuple[Any, ...]


class _Setting(NamedTuple):
    read: Callable[[], _Values]
    write: Callable[..., object]
    neutral: _Values | None = None
    """What Ocean counts on. With none, it sets this itself before each use."""


class StateGuard:
    """Covers all that Ocean changes, and all that would change its picture."""

    def __init__(self, version: int) -> None:
        self._numbers = (c_double * 4)()
        self._get = gl_function("glGetDoublev", c_uint, c_void_p)
        self._integers = (ctypes.c_int64 * 4)()
        self._get_integer = gl_function("glGetInteger64v", c_uint, c_void_p)
        self._get_indexed = gl_function("glGetInteger64i_v", c_uint, c_uint, c_void_p)
        # The active texture and the plain uniform buffer come before the indexed bindings that
        # disturb them, since the settings are put back in reverse.
        self._settings = [
            *self._switches(),
            *self._rasterisation(version),
            *self._blending(),
            *self._bindings(),
            *self._indexed_bindings(version),
        ]

    @contextlib.contextmanager
    def neutral(self) -> Iterator[None]:
        """In this block the state is as Ocean needs it."""
        saved = [(setting, setting.read()) for setting in self._settings]
        try:
            for setting, values in saved:
                if setting.neutral not in (None, values):
                    setting.write(*setting.neutral or ())
            yield
        finally:
            for setting, values in reversed(saved):
                setting.write(*values)

    def _switches(self) -> Iterator[_Setting]:
        enable, disable = (gl_function(name, c_uint) for name in ("glEnable", "glDisable"))

        def write(switch: int, is_on: int) -> None:
            (enable if is_on else disable)(switch)

        for switch in _SWITCHED_OFF:
            yield _Setting(partial(self._read, switch), partial(write, switch), (0,))

    def _rasterisation(self, version: int) -> Iterator[_Setting]:
        yield self._floats("glViewport", c_int, gl.VIEWPORT, 4)
        yield self._floats("glScissor", c_int, gl.SCISSOR_BOX, 4)
        yield self._floats("glClearColor", c_float, gl.COLOR_CLEAR_VALUE, 4)
        yield self._floats("glClearDepth", c_double, gl.DEPTH_CLEAR_VALUE, 1)
        yield self._floats("glDepthRange", c_double, gl.DEPTH_RANGE, 2)._replace(neutral=(0.0, 1.0))
        yield self._floats("glLineWidth", c_float, gl.LINE_WIDTH, 1)._replace(neutral=(1.0,))
        yield self._enums("glDepthFunc", gl.DEPTH_FUNC)
        yield self._enums("glDepthMask", gl.DEPTH_WRITEMASK)
        yield self._enums("glPrimitiveRestartIndex", gl.PRIMITIVE_RESTART_INDEX)
        yield self._enums("glFrontFace", gl.FRONT_FACE, neutral=(gl.CCW,))
        yield self._enums("glCullFace", gl.CULL_FACE_MODE, neutral=(gl.BACK,))
        yield self._enums(
            "glProvokingVertex", gl.PROVOKING_VERTEX, neutral=(gl.LAST_VERTEX_CONVENTION,)
        )
        yield self._enums(
            "glPolygonMode", gl.POLYGON_MODE, target=gl.FRONT_AND_BACK, neutral=(gl.FILL,)
        )
        yield self._enums("glClampColor", gl.CLAMP_READ_COLOR, target=gl.CLAMP_READ_COLOR)
        if version >= _CLIP_CONTROL_GL:
            usual = gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE
            yield self._enums("glClipControl", gl.CLIP_ORIGIN, gl.CLIP_DEPTH_MODE, neutral=usual)
        for name in _PIXEL_LAYOUTS:
            yield self._enums("glPixelStorei", name, target=name, neutral=(0,))
        for name in (gl.PACK_ALIGNMENT, gl.UNPACK_ALIGNMENT):
            yield self._enums("glPixelStorei", name, target=name)

    def _blending(self) -> Iterator[_Setting]:
        """Each draw buffer may have its own, which a plain call would overwrite."""
        enable, disable = (
            gl_function(f"gl{way}i", c_uint, c_uint) for way in ("Enable", "Disable")
        )
        factors = gl_function("glBlendFuncSeparatei", *[c_uint] * 5)
        equations = gl_function("glBlendEquationSeparatei", *[c_uint] * 3)
        mask = gl_function("glColorMaski", c_uint, *[c_ubyte] * 4)

        def switch(index: int, is_on: int) -> None:
            (enable if is_on else disable)(gl.BLEND, index)

        def read_mask(index: int) -> _Values:
            self._get_indexed(gl.COLOR_WRITEMASK, index, self._integers)
            return tuple(self._integers)

        for index in range(DRAW_BUFFERS):
            read = partial(self._read_indexed, index)
            yield _Setting(partial(read, gl.BLEND), partial(switch, index))
            yield _Setting(partial(read, *_BLEND_FACTORS), partial(factors, index))
            adding = gl.FUNC_ADD, gl.FUNC_ADD
            yield _Setting(partial(read, *_BLEND_EQUATIONS), partial(equations, index), adding)
            yield _Setting(partial(read_mask, index), partial(mask, index))

    def _bindings(self) -> Iterator[_Setting]:
        use = gl_function("glUseProgram", c_uint)
        exists = gl_function("glIsProgram", c_uint, result=c_ubyte)
        # A program that was released while in use ends as soon as another is used.
        yield _Setting(
            partial(self._read, gl.CURRENT_PROGRAM), lambda name: use(name if exists(name) else 0)
        )
        yield self._enums("glBindVertexArray", gl.VERTEX_ARRAY_BINDING)
        yield self._enums("glActiveTexture", gl.ACTIVE_TEXTURE)
        yield self._enums("glBindRenderbuffer", gl.RENDERBUFFER_BINDING, target=gl.RENDERBUFFER)
        for target, binding in _FRAMEBUFFERS.items():
            yield self._enums("glBindFramebuffer", binding, target=target, neutral=(0,))
        for target, binding in _BUFFERS.items():
            yield self._enums("glBindBuffer", binding, target=target, neutral=(0,))

    def _indexed_bindings(self, version: int) -> Iterator[_Setting]:
        bind_whole = gl_function("glBindBufferBase", c_uint, c_uint, c_uint)
        bind_part = gl_function("glBindBufferRange", c_uint, c_uint, c_uint, c_ssize_t, c_ssize_t)

        def bind(index: int, buffer: int, start: int, size: int) -> None:
            if buffer and size:
                bind_part(gl.UNIFORM_BUFFER, index, buffer, start, size)
            else:
                bind_whole(gl.UNIFORM_BUFFER, index, buffer)

        for index in range(_UNIFORM_BLOCKS):
            read = partial(self._read_indexed, index, *_UNIFORM_RANGE)
            yield _Setting(read, partial(bind, index))
        if version >= COMPUTE_GL:
            bind_image = gl_function("glBindImageTexture", *[c_uint] * 7)
            yield _Setting(partial(self._read_indexed, 0, *_IMAGE), partial(bind_image, 0))
        yield from self._texture_units()

    def _texture_units(self) -> Iterator[_Setting]:
        activate = gl_function("glActiveTexture", c_uint)
        bind, bind_sampler = (
            gl_function(name, c_uint, c_uint) for name in ("glBindTexture", "glBindSampler")
        )
        targets, names = zip(*_TEXTURES.items(), strict=True)

        def read(unit: int) -> _Values:
            activate(gl.TEXTURE0 + unit)
            return self._read(gl.SAMPLER_BINDING, *names)

        def write(unit: int, sampler: int, *textures: int) -> None:
            activate(gl.TEXTURE0 + unit)
            bind_sampler(unit, sampler)  # It would override the filters of Ocean's textures.
            for target, texture in zip(targets, textures, strict=True):
                bind(target, texture)

        for unit in range(_TEXTURE_UNITS):
            yield _Setting(partial(read, unit), partial(write, unit), (0, 0, 0, 0))

    def _enums(
        self, setter: str, *names: int, target: int | None = None, neutral: _Values | None = None
    ) -> _Setting:
        """Describe whole numbers that are read by those names, and set after any `target`."""
        first = () if target is None else (target,)
        write = gl_function(setter, *[c_uint] * (len(first) + len(names)))
        return _Setting(partial(self._read, *names), partial(write, *first), neutral)

    def _floats(self, setter: str, kind: Any, name: int, count: int) -> _Setting:
        """Describe several numbers that are read by one name."""
        convert = int if kind is c_int else float

        def read() -> _Values:
            self._get(name, self._numbers)
            return tuple(map(convert, self._numbers[:count]))

        return _Setting(read, gl_function(setter, *[kind] * count))

    def _read(self, *names: int) -> _Values:
        values = []
        for name in names:
            self._get_integer(name, self._integers)
            values.append(self._integers[0])
        return tuple(values)

    def _read_indexed(self, index: int, *names: int) -> _Values:
        values = []
        for name in names:
            self._get_indexed(name, index, self._integers)
            values.append(self._integers[0])
        return tuple(values)

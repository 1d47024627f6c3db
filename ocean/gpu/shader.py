"""Linked shaders that take all their inputs by name at each use, so renderers can share them."""

from collections.abc import Sequence
from typing import Any, Protocol

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.errors import GraphicsError
from ocean.gpu.bindings import Inputs
from ocean.gpu.pruning import pruned
from ocean.gpu.software.uniform_varyings import UniformVaryings
from ocean.gpu.source import Source, assemble
from ocean.gpu.state import DrawState

_GL_SAMPLERS = (0x8B5E, 0x8B5F, 0x8B62, 0x8DC1)  # sampler2D, 3D, 2DShadow and 2DArray
_GL_IMAGES = (0x904D, 0x9053)  # image2D and image2DArray

Streams = list[tuple[dict[str, int], str]]
"""For each buffer of a mesh: how many floats each attribute has, and "v" or "i" for its rate."""


class Geometry(Protocol):
    """What a program asks of a mesh."""

    @property
    def streams(self) -> Streams:
        """How its buffers are laid out."""

    def render(self, program: "DrawProgram", vertices: range, rows: Floats | None) -> None:
        """Draw with a program that is bound, on the target that is bound."""


Copies = tuple[Geometry, range, Floats | None]
"""A mesh, the range of it that is drawn, and any new rows for its instances."""


class Shader:
    """What drawing and compute shaders share.

    Inputs that it does not read are ignored. So is one of None, which stands for what a switch has
    put out of use, since a cautious linker may keep its uniform all the same.
    """

    def __init__(self, linked: moderngl.Program | moderngl.ComputeShader) -> None:
        self.is_released = False
        self._linked = linked
        self._numbers: dict[str, Any] = {}
        self._last_values: dict[str, object] = {}
        self._textures: list[str] = []  # In the order of their units.
        self._blocks: list[str] = []
        self._images: list[str] = []
        for name in linked:
            self._take_on(name, linked[name])

    def bind(self, inputs: Inputs) -> None:
        """Set everything that the shader reads."""
        self._set_numbers(inputs)
        for unit, name in enumerate(self._textures):
            if texture := inputs[name]:
                texture.use(unit)
        for binding, name in enumerate(self._blocks):
            if block := inputs[name]:
                block.bind_to_uniform_block(binding)
        for name in self._images:
            inputs[name].bind_to_image(0, read=True, write=True)

    def release(self) -> None:
        """Free the program."""
        self._linked.release()
        self.is_released = True

    def _set_numbers(self, inputs: Inputs) -> None:
        """Most are the same as in the last frame, and comparing is quicker than setting."""
        last_values = self._last_values
        for name, member in self._numbers.items():
            value = inputs[name]
            if type(value) is np.ndarray:
                value = value.astype(np.float32).tobytes()
            if value == last_values[name] or value is None:
                continue
            if type(value) is bytes:
                _write(member, value)
            else:
                member.value = value
            last_values[name] = value

    def _take_on(self, name: str, member: Any) -> None:
        if isinstance(member, moderngl.UniformBlock):
            member.binding = len(self._blocks)
            self._blocks.append(name)
        elif getattr(member, "gl_type", None) in _GL_IMAGES:
            self._images.append(name)
        elif getattr(member, "gl_type", None) in _GL_SAMPLERS:
            member.value = len(self._textures)
            self._textures.append(name)
        elif isinstance(member, moderngl.Uniform):
            self._numbers[name], self._last_values[name] = member, None


class ComputeProgram(Shader):
    """A compute shader, which may write one image."""

    def __init__(self, ctx: moderngl.Context, source: Source) -> None:
        try:
            self._compute = ctx.compute_shader(source.text)
        except moderngl.Error as error:
            raise _compile_error(source, error) from None
        self._ctx = ctx
        super().__init__(self._compute)

    def dispatch(self, groups: tuple[int, ...], inputs: Inputs) -> None:
        """Run it once earlier draws have read its image, and let later ones see what it wrote."""
        self.bind(inputs)
        self._ctx.memory_barrier()
        self._compute.run(*groups)
        self._ctx.memory_barrier()


class DrawProgram(Shader):
    """A vertex shader and a fragment shader."""

    def __init__(self, ctx: moderngl.Context, vertex: Source, fragment: Source) -> None:
        try:
            self.linked = ctx.program(vertex.text, fragment.text)
        except moderngl.Error as error:
            source = vertex if "vertex_shader" in str(error) else fragment
            raise _compile_error(source, error) from None
        self._ctx = ctx
        super().__init__(self.linked)

    def draw_meshes(
        self,
        target: moderngl.Framebuffer,
        state: DrawState,
        inputs: Inputs,
        copies: Sequence[Copies],
    ) -> None:
        """The inputs are set once, for all of them."""
        state.apply(self._ctx, target)
        self.bind(inputs)
        with state.clipping(self._ctx):
            for mesh, vertices, rows in copies:
                mesh.render(self, vertices, rows)


class FullscreenPass(DrawProgram):
    """A fragment shader that runs on every pixel of the target. `pass_sources` has its parts."""

    def __init__(
        self,
        ctx: moderngl.Context,
        vertex: Source,
        fragment: Source,
        varyings: UniformVaryings | None,
    ) -> None:
        super().__init__(ctx, vertex, fragment)
        self._varyings, self._sent = varyings, self._numbers.pop("sent", None)
        self._triangle = ctx.vertex_array(self.linked, [])

    def draw(self, target: moderngl.Framebuffer, state: DrawState, inputs: Inputs) -> None:
        """Draw on the target's viewport."""
        state.apply(self._ctx, target)
        if self._varyings and self._sent:
            _write(self._sent, self._varyings.pack(inputs))
        self.bind(inputs)
        self._triangle.render(vertices=3, instances=1)

    def release(self) -> None:
        self._triangle.release()
        super().release()


def pass_sources(
    fragment: Source, relayed_vectors: int
) -> tuple[Source, Source, UniformVaryings | None]:
    """Return a pass's two shaders. Up to that many vec4s of its uniforms reach it as varyings."""
    if not relayed_vectors:
        return assemble(("gpu/fullscreen.vert",), {}), pruned(fragment), None
    varyings = UniformVaryings(pruned(fragment))
    return *varyings.sources(relayed_vectors), varyings


def _write(uniform: Any, data: bytes) -> None:
    """A driver may trim an array to the elements that the shader reads."""
    uniform.write(data[: uniform.array_length * uniform.element_size])


def _compile_error(source: Source, error: Exception) -> GraphicsError:
    name = source.origins[0]
    return GraphicsError(f"the driver refused the shader {name}:\n{source.locate(str(error))}")

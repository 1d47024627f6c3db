"""Linked shaders that take all their inputs by name at each use, so renderers can share them."""

from collections.abc import Mapping
from typing import Any

import moderngl
import numpy as np

from ocean.errors import GraphicsError
from ocean.gpu.relay import Relay
from ocean.gpu.source import Defines, Source, assemble

Inputs = Mapping[str, Any]
"""Uniforms, textures, buffers and switches, by their names in GLSL. Unused ones are ignored."""

_GL_SAMPLERS = (0x8B5E, 0x8DC1)  # sampler2D and sampler2DArray
_GL_IMAGES = (0x904D, 0x9053)  # image2D and image2DArray


class Shader:
    """What drawing and compute shaders share. One may write one image and one storage buffer."""

    def __init__(self, linked: moderngl.Program | moderngl.ComputeShader) -> None:
        self._numbers: dict[str, Any] = {}
        self._last_values: dict[str, object] = {}
        self._texture_units: dict[str, range] = {}
        self._blocks: dict[str, int] = {}
        self._storage: list[str] = []
        self._images: list[str] = []
        for name in linked:
            self._take_on(name, linked[name])

    def bind(self, inputs: Inputs) -> None:
        """Set everything that the shader reads."""
        self._set_numbers(inputs)
        for name, units in self._texture_units.items():
            if type(textures := inputs[name]) is list:  # An array of samplers.
                for texture, unit in zip(textures, units, strict=False):
                    texture.use(unit)
            else:
                textures.use(units.start)
        for name, binding in self._blocks.items():
            inputs[name].bind_to_uniform_block(binding)
        for name in self._storage:
            inputs[name].bind_to_storage_buffer(0)
        for name in self._images:
            inputs[name].bind_to_image(0, read=False, write=True)

    def _set_numbers(self, inputs: Inputs) -> None:
        """Most are the same as in the last frame, and comparing is quicker than setting."""
        last_values = self._last_values
        for name, member in self._numbers.items():
            value = inputs[name]
            if type(value) is np.ndarray:
                value = value.astype(np.float32).tobytes()
            if value == last_values.get(name):
                continue
            if type(value) is bytes:
                _write(member, value)
            else:
                member.value = value
            last_values[name] = value

    def _take_on(self, name: str, member: Any) -> None:
        if isinstance(member, moderngl.StorageBlock):
            member.binding = 0
            self._storage.append(name)
        elif isinstance(member, moderngl.UniformBlock):
            member.binding = self._blocks[name] = len(self._blocks)
        elif getattr(member, "gl_type", None) in _GL_IMAGES:
            self._images.append(name)
        elif getattr(member, "gl_type", None) in _GL_SAMPLERS:
            self._give_units(name, member)
        elif isinstance(member, moderngl.Uniform):
            self._numbers[name] = member

    def _give_units(self, name: str, sampler: Any) -> None:
        first = sum(map(len, self._texture_units.values()))
        units = self._texture_units[name] = range(first, first + sampler.array_length)
        sampler.write(np.array(units, np.int32).tobytes())


class Kernel(Shader):
    """A compute shader."""

    def __init__(self, ctx: moderngl.Context, name: str, defines: Defines) -> None:
        source = assemble(name, defines)
        try:
            self._linked = ctx.compute_shader(source.text)
        except moderngl.Error as error:
            raise _compile_error(source, error) from None
        self._ctx = ctx
        super().__init__(self._linked)

    def run(self, groups: tuple[int, ...], inputs: Inputs) -> None:
        """Dispatch it, and make what it wrote visible to whatever comes next."""
        self.bind(inputs)
        self._linked.run(*groups)
        self._ctx.memory_barrier()


class Program(Shader):
    """A vertex shader and a fragment shader."""

    def __init__(self, ctx: moderngl.Context, vertex: Source, fragment: Source) -> None:
        self.linked = _link(ctx, vertex, fragment)
        self._no_vertices = ctx.vertex_array(self.linked, [])
        super().__init__(self.linked)

    def draw(
        self, inputs: Inputs, vertices: int, instances: int = 1, mode: int = moderngl.TRIANGLES
    ) -> None:
        """Draw triangles whose vertex shader needs nothing but their numbers."""
        self.bind(inputs)
        self._no_vertices.render(mode, vertices=vertices, instances=instances)


class Filler(Program):
    """A fragment shader that runs on every pixel of the target."""

    def __init__(self, ctx: moderngl.Context, fragment: Source, is_relayed: bool) -> None:
        sources = assemble("lib/fill.vert", {}), fragment
        self._relay: Relay | None = None
        if is_relayed:
            plain = _link(ctx, *sources)  # Only a linker knows which uniforms are read.
            self._relay = Relay(fragment, plain)
            plain.release()
            sources = self._relay.sources()
        super().__init__(ctx, *sources)
        self._depth = self._numbers.pop("fill_depth")
        self._sent = self._numbers.pop("sent", None)

    def fill(self, inputs: Inputs, depth: float) -> None:
        """At a depth from 0 to 1."""
        self._depth.value = depth
        if self._relay and self._sent:
            _write(self._sent, self._relay.pack(inputs))
        self.draw(inputs, vertices=3)


def _write(uniform: Any, data: bytes) -> None:
    """A driver may trim an array to the elements that the shader reads."""
    uniform.write(data[: uniform.array_length * uniform.element_size])


def _link(ctx: moderngl.Context, vertex: Source, fragment: Source) -> moderngl.Program:
    try:
        return ctx.program(vertex.text, fragment.text)
    except moderngl.Error as error:
        raise _compile_error(vertex if "vertex_shader" in str(error) else fragment, error) from None


def _compile_error(source: Source, error: Exception) -> GraphicsError:
    name = source.origins[0]
    return GraphicsError(f"the driver refused the shader {name}:\n{source.locate(str(error))}")

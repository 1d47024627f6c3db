"""Linked shaders that take all their inputs by name at each use, so renderers can share them."""

import itertools
from collections.abc import Mapping
from typing import Any

import moderngl
import numpy as np

from ocean.errors import GraphicsError
from ocean.gpu.source import Source, assemble

Inputs = Mapping[str, Any]
"""Uniforms, textures, buffers and switches, by their names in GLSL. Unused ones are ignored."""

AnyTexture = moderngl.Texture | moderngl.TextureArray

_PLAIN_TYPES = (float, int, tuple)
_STAGES = {"vert": "vertex_shader", "frag": "fragment_shader"}
# float, vec2 to vec4, mat2 to mat4, mat2x4 and mat3x4
_GL_FLOAT_TYPES = (0x1406, 0x8B50, 0x8B51, 0x8B52, 0x8B5A, 0x8B5B, 0x8B5C, 0x8B66, 0x8B68)


class Shader:
    """What drawing and compute shaders share."""

    def __init__(self, linked: moderngl.Program | moderngl.ComputeShader) -> None:
        members = {name: linked[name] for name in linked}
        self._values: dict[str, object] = {}
        self._members: dict[str, Any] = {
            name: member
            for name, member in members.items()
            if isinstance(member, moderngl.Uniform | moderngl.UniformBlock | moderngl.StorageBlock)
        }

    def bind(self, inputs: Inputs) -> None:
        """Set everything that the shader reads. It may write one image and one storage buffer."""
        units, blocks = itertools.count(), itertools.count()
        for name, member in self._members.items():
            value = inputs[name]
            if type(value) in _PLAIN_TYPES:
                self._set(name, value)
            elif isinstance(member, moderngl.StorageBlock):
                member.binding = 0
                value.bind_to_storage_buffer(0)
            elif isinstance(member, moderngl.UniformBlock):
                member.binding = block = next(blocks)
                value.bind_to_uniform_block(block)
            elif isinstance(value, Target):
                member.value = 0
                value.texture.bind_to_image(0, read=False, write=True)
            elif isinstance(value, AnyTexture):
                self._set(name, _use(value, next(units)))
            elif isinstance(value, list):  # An array of samplers.
                bound = [_use(texture, next(units)) for texture in value[: member.array_length]]
                member.write(np.array(bound, np.int32).tobytes())
            elif member.gl_type in _GL_FLOAT_TYPES and isinstance(value, np.ndarray):
                # A driver may trim an array to the elements that the shader reads.
                self._values.pop(name, None)
                used = member.array_length * member.dimension
                member.write(np.asarray(value, np.float32).ravel()[:used].tobytes())
            else:
                self._values.pop(name, None)
                member.value = value

    def _set(self, name: str, value: object) -> None:
        """Most values are the same as in the last frame, and comparing is quicker than setting."""
        if self._values.get(name) != value:
            self._members[name].value = self._values[name] = value


def _use(texture: AnyTexture, unit: int) -> int:
    texture.use(unit)
    return unit


class Target:
    """Marks a texture as the image that a compute shader writes."""

    def __init__(self, texture: AnyTexture) -> None:
        self.texture = texture


class Kernel(Shader):
    """A compute shader."""

    def __init__(self, ctx: moderngl.Context, name: str, defines: Mapping[str, int | str]) -> None:
        source = assemble(name, defines)
        try:
            self._linked = ctx.compute_shader(source.text)
        except moderngl.Error as error:
            raise _compile_error(name, source, error) from None
        self._ctx = ctx
        super().__init__(self._linked)

    def run(self, groups: tuple[int, ...], inputs: Inputs) -> None:
        """Dispatch it, and make what it wrote visible to whatever comes next."""
        self.bind(inputs)
        self._linked.run(*groups)
        self._ctx.memory_barrier()


class Program(Shader):
    """A vertex shader and a fragment shader."""

    def __init__(
        self, ctx: moderngl.Context, names: tuple[str, ...], defines: Mapping[str, int | str]
    ) -> None:
        sources = {_STAGES[name.rpartition(".")[2]]: assemble(name, defines) for name in names}
        texts: dict[str, Any] = {stage: source.text for stage, source in sources.items()}
        try:
            self.linked = ctx.program(**texts)
        except moderngl.Error as error:
            stage = "vertex_shader" if "vertex_shader" in str(error) else "fragment_shader"
            raise _compile_error(" + ".join(names), sources[stage], error) from None
        self._no_vertices = ctx.vertex_array(self.linked, [])
        super().__init__(self.linked)

    def draw(
        self, inputs: Inputs, vertices: int, instances: int = 1, mode: int = moderngl.TRIANGLES
    ) -> None:
        """Draw triangles whose vertex shader needs nothing but their numbers."""
        self.bind(inputs)
        self._no_vertices.render(mode, vertices=vertices, instances=instances)


def _compile_error(name: str, source: Source, error: Exception) -> GraphicsError:
    return GraphicsError(f"the driver refused the shader {name}:\n{source.locate(str(error))}")

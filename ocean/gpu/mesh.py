"""`Mesh`: a vertex shader with the buffers that feed it, drawn any number of times in one call."""

from collections.abc import Mapping

import moderngl
import numpy as np

from ocean.arrays import Floats, Integers
from ocean.compiler import vertex_formats
from ocean.gpu.bindings import Bound
from ocean.gpu.device import Device
from ocean.gpu.resources import ResourceOwner
from ocean.gpu.shader import Copies, DrawProgram, Streams
from ocean.gpu.state import DrawState

Layout = Mapping[str, int]
"""The attributes in a row of floats, in order, and how many floats each has."""

QUAD_VERTICES = 6  # Two triangles, whose corners lib/quad.glsl gives.


def quad_indices(quads: int) -> Integers:
    """With these, a dear vertex shader runs for four corners of each quad, and not for six."""
    return np.add.outer(QUAD_VERTICES * np.arange(quads), (0, 1, 2, 2, 1, 5)).ravel()


class Mesh(ResourceOwner):
    """With no `vertices`, the vertex shader makes the shape from `gl_VertexID`."""

    def __init__(
        self,
        device: Device,
        vertex_shader: str,
        *,
        vertices: tuple[Floats, Layout] | None = None,
        indices: Integers | None = None,
        instance_layout: Layout | None = None,
        mode: int = moderngl.TRIANGLES,
    ) -> None:
        super().__init__(device)
        self.instances = 0 if instance_layout else 1
        """How many copies are drawn."""
        self._vertex_shader, self._mode = vertex_shader, mode
        self._arrays: dict[DrawProgram, moderngl.VertexArray] = {}
        self._indices = None if indices is None else self._resources.buffer(indices.astype("u4"))
        self.streams: Streams = []
        self._buffers: list[moderngl.Buffer] = []
        if vertices:
            rows, layout = vertices
            self._buffers.append(self._resources.buffer(rows.astype("f4")))
            self.streams.append((dict(layout), "v"))
        self._rows: moderngl.Buffer | None = None
        if instance_layout:
            self._rows = self._resources.buffer(np.zeros(1, np.float32))
            self._buffers.append(self._rows)
            self.streams.append((dict(instance_layout), "i"))

    def set_instances(self, rows: Floats) -> None:
        """One row for each copy, as `instance_layout` says."""
        self.instances = len(rows)
        if self._rows and len(rows):
            data = np.ascontiguousarray(rows, np.float32)
            self._rows.orphan(data.nbytes)  # So that the driver need not wait for the last draw.
            self._rows.write(data)

    def draw(
        self,
        target: moderngl.Framebuffer,
        fragment: str,
        state: DrawState,
        vertices: range,
        /,
        *bindings: Bound,
        **values: object,
    ) -> None:
        """Draw that range of its vertices, or of its indices, for each copy."""
        copies: list[Copies] = [(self, vertices, None)] if self.instances else []
        if self._device.is_warming_up and not copies:
            width = sum(self.streams[-1][0].values())  # Zeros make a copy with no area.
            copies = [(self, vertices if self._rows else range(3), np.zeros((1, width)))]
        shaders = self._vertex_shader, fragment
        self._device.draw_meshes(target, shaders, state, copies, *bindings, **values)

    def render(self, program: DrawProgram, vertices: range, rows: Floats | None) -> None:
        """Draw with a program that is bound, on the target that is bound."""
        if rows is not None:
            self.set_instances(rows)
        array = self._arrays.get(program) or self._new_array(program)
        if vertices:
            array.render(self._mode, len(vertices), first=vertices.start, instances=self.instances)

    def release(self) -> None:
        while self._arrays:
            self._arrays.popitem()[1].release()
        super().release()

    def _new_array(self, program: DrawProgram) -> moderngl.VertexArray:
        for freed in [each for each in self._arrays if each.is_released]:
            self._arrays.pop(freed).release()
        content = [
            (buffer, *format_and_names)
            for buffer, stream in zip(self._buffers, self.streams, strict=True)
            for format_and_names in vertex_formats([stream], set(program.linked))
        ]
        self._arrays[program] = self._device.ctx.vertex_array(
            program.linked, content, self._indices
        )
        return self._arrays[program]

"""Draws many copies of a shape in one call, from one row of numbers for each."""

import moderngl
import numpy as np

from ocean.arrays import Floats, Integers
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs, Program


class Instances:
    """The vertex shader makes the shape from `gl_VertexID`, and reads its row as `attributes`."""

    def __init__(
        self,
        device: Device,
        vertex: str,
        row_format: str,
        *attributes: str,
        indices: Integers | None = None,
    ) -> None:
        self._device = device
        self._vertex = vertex
        self._resources = Resources(device.ctx)
        self._rows = self._resources.buffer(np.zeros(1, np.float32))
        self._formats = dict(zip(attributes, row_format.split(), strict=True))
        self._indices = None if indices is None else self._resources.buffer(indices.astype("u4"))
        self._arrays: dict[Program, moderngl.VertexArray] = {}
        self._count = 0

    def fill(self, rows: Floats) -> None:
        """Replace the rows."""
        self._count = len(rows)
        if self._count:
            data = np.ascontiguousarray(rows, np.float32)
            self._rows.orphan(data.nbytes)  # So that the driver need not wait for the last draw.
            self._rows.write(data)

    def draw(self, fragment: str, inputs: Inputs, vertices: int = 6, first: int = 0) -> None:
        """Draw triangles of that many vertices, or indices, for each row."""
        if not self._count:
            return
        program = self._device.program(self._vertex, fragment, inputs)
        if program not in self._arrays:
            layout = self._layout_for(program)
            array = self._device.ctx.vertex_array(
                program.linked, [layout], index_buffer=self._indices
            )
            self._arrays[program] = self._resources.own(array)
        program.bind(inputs)
        self._arrays[program].render(vertices=vertices, first=first, instances=self._count)

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _layout_for(self, program: Program) -> tuple[object, ...]:
        """The floats of an attribute that this variant has no use for are stepped over."""
        used = [name for name in self._formats if name in set(program.linked)]
        formats = [
            floats if name in used else floats.replace("f", "x4")
            for name, floats in self._formats.items()
        ]
        return (self._rows, " ".join(formats) + "/i", *used)

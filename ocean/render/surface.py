"""The surface stage: draws the skinned grid, recording what each pixel sees for later shading.

Shading afterwards costs one run a pixel, however thin the triangles get toward the horizon.
"""

import math

import moderngl
import numpy as np

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs, Program
from ocean.lattice.stepper import run_kernel
from ocean.render.grid import CELLS_PER_BONE, GridLayout
from ocean.render.patch import VERTEX_FORMAT, patch_triangles, patch_vertices
from ocean.render.targets import Targets

_BONES_PER_ROW = 1024  # As in surface/bones.glsl.
_BONES_PER_GROUP = 64  # local_size_x in surface/pose.comp
_WATERLINE_TEXELS = 32


class SurfaceStage:
    """Owns the patch mesh and the bones."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self._vertices = self._resources.buffer(patch_vertices())
        self._triangles = self._resources.buffer(patch_triangles())
        self._meshes: dict[Program, moderngl.VertexArray] = {}
        self._bone_resources = self._resources.own(Resources(device.ctx))
        self._make_bone_textures(rows=1)
        self._layout: GridLayout | None = None
        self._waterline = self._resources.texture((_WATERLINE_TEXELS, _WATERLINE_TEXELS))

    def pose(self, layout: GridLayout, by_bone: bool, inputs: Inputs) -> Inputs:
        """Place the bones, which with `by_bone` ride the waves. Gives inputs for the drawing."""
        if layout is not self._layout:
            self._upload(layout)
        posed = {
            "AMONG_WAVES": layout.among_waves,
            "DISPLACE_BONES": by_bone,
            "waterline": self._waterline,
            "bone_motions": self._motions,
            "bone_places": self._places,
        }
        if by_bone:
            groups = (_BONES_PER_ROW // _BONES_PER_GROUP, self._places.height)
            written = {"target": self._motions}
            self._device.compute("surface/pose.comp", groups, {**inputs, **posed, **written})
        if layout.among_waves:
            cell = layout.centre_cell * (CELLS_PER_BONE if by_bone else 1)
            sounding = {**inputs, **posed, "centre_cell": cell}
            run_kernel(self._device, "under/waterline.comp", self._waterline, sounding)
        return posed

    def draw(self, inputs: Inputs) -> None:
        """Record the water in the bound `surface` target."""
        # From above the waves, their far sides are always hidden.
        culling = moderngl.NOTHING if inputs["AMONG_WAVES"] else moderngl.CULL_FACE
        self._device.ctx.enable_only(moderngl.DEPTH_TEST | culling)
        self._draw_mesh("surface/hit.frag", inputs)

    def draw_wireframe(self, targets: Targets, inputs: Inputs) -> None:
        """Draw the cells and bones that `draw` left visible over the finished picture."""
        ctx = self._device.ctx
        targets.colour.use()
        ctx.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        ctx.depth_func = "<="
        ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._draw_mesh("surface/wireframe.frag", inputs)

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _draw_mesh(self, fragment: str, inputs: Inputs) -> None:
        if self._layout is None or not len(self._layout.bones):
            return
        program = self._device.program("surface/grid.vert", fragment, inputs)
        if program not in self._meshes:
            self._meshes[program] = self._resources.own(
                self._device.ctx.vertex_array(
                    program.linked,
                    [(self._vertices, *VERTEX_FORMAT)],
                    index_buffer=self._triangles,
                    index_element_size=2,
                )
            )
        program.bind(inputs)
        self._meshes[program].render(instances=len(self._layout.bones))

    def _upload(self, layout: GridLayout) -> None:
        bones = layout.bones.reshape(-1, 4)
        rows = math.ceil(len(bones) / _BONES_PER_ROW)
        if rows > self._places.height:
            self._make_bone_textures(rows)
        padded = np.ones((self._places.height * _BONES_PER_ROW, 4), np.float32)
        padded[: len(bones)] = bones
        self._places.write(padded)
        self._layout = layout

    def _make_bone_textures(self, rows: int) -> None:
        # Textures, because OpenGL 4.3 does not promise storage buffers to vertex shaders.
        self._bone_resources.release()
        self._places = self._bone_resources.texture((_BONES_PER_ROW, rows))
        self._motions = self._bone_resources.texture((_BONES_PER_ROW, rows))

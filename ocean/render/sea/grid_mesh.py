"""The grid on the GPU: one patch of mesh, skinned to the bones of each part that is in view.

It only fills the G-buffer. Shading afterwards costs one run a pixel, however thin the triangles
get toward the horizon.
"""

import math

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Device, Mesh, ResourceOwner, Resources
from ocean.gpu.state import OPAQUE, OVER, DrawState
from ocean.render.core.bindings.screen import Projection
from ocean.render.core.bindings.sea import SeaView, Surface
from ocean.render.core.contract import GeometryPass
from ocean.render.core.patch_mesh import PATCH_VERTICES, patch_triangles
from ocean.render.sea.grid_layout import BONE_CELLS, CELLS_PER_BONE, PATCH_BONES, GridLayout

BONES_PER_ROW = 1024

_VERTEX_LAYOUT = {"bone_indices": 4, "bone_weights": 4}
_FRONT_FACES = DrawState(depth_test="<", writes_depth=True, culls_back_faces=True)
_OVER_VISIBLE = DrawState(blend=OVER, depth_test="<=")


class GridMesh(ResourceOwner):
    """It draws the layout that it was last posed in."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        triangles, vertices = patch_triangles(), (patch_vertices(), _VERTEX_LAYOUT)
        mesh = Mesh(device, "sea/grid.vert", vertices=vertices, indices=triangles)
        self._patch, self._indices = self._resources.own(mesh), range(len(triangles))
        self._bone_resources = self._resources.own(Resources(device))
        self._make_bone_textures(rows=1)
        self._layout: GridLayout | None = None
        self._displaces_bones = False

    def pose(self, layout: GridLayout, surface: Surface, displaces_bones: bool) -> None:
        """Place the bones. Either they ride the waves, or each vertex does."""
        if layout is not self._layout:
            self._upload(layout)
        self._displaces_bones = displaces_bones
        if displaces_bones:
            kernel = "sea/bone_motions.kernel"
            self._device.run_kernel(kernel, self._motions, surface, bone_places=self._places)

    def draw(self, geometry: GeometryPass, sea: SeaView) -> None:
        """Record the water in a G-buffer. From above the waves, their far sides are hidden."""
        state = OPAQUE if sea.is_among_waves else _FRONT_FACES
        self._draw(geometry.target, "sea/gbuffer.frag", state, geometry.projection, sea)

    def draw_wireframe(
        self, picture: moderngl.Framebuffer, projection: Projection, sea: SeaView
    ) -> None:
        """Draw the cells and bones that `draw` left visible in the picture's depth buffer."""
        self._draw(picture, "sea/wireframe.frag", _OVER_VISIBLE, projection, sea)

    def _draw(
        self,
        target: moderngl.Framebuffer,
        fragment: str,
        state: DrawState,
        projection: Projection,
        sea: SeaView,
    ) -> None:
        self._patch.draw(
            target,
            fragment,
            state,
            self._indices,
            projection,
            sea.surface,
            DISPLACES_BONES=self._displaces_bones,
            bone_places=self._places,
            bone_motions=self._motions,
        )

    def _upload(self, layout: GridLayout) -> None:
        bones = layout.bones.reshape(-1, 4)
        rows = math.ceil(len(bones) / BONES_PER_ROW)
        if rows > self._places.height:
            self._make_bone_textures(rows)
        padded = np.ones((self._places.height * BONES_PER_ROW, 4), np.float32)
        padded[: len(bones)] = bones
        self._places.write(padded)
        self._layout, self._patch.instances = layout, len(layout.bones)

    def _make_bone_textures(self, rows: int) -> None:
        # Textures, because OpenGL does not promise storage buffers to vertex shaders.
        self._bone_resources.release()
        self._places = self._bone_resources.texture((BONES_PER_ROW, rows))
        self._motions = self._bone_resources.texture((BONES_PER_ROW, rows))


def patch_vertices() -> Floats:
    """One row a vertex, with the four bones around it and their weights."""
    cells = np.indices((PATCH_VERTICES, PATCH_VERTICES)).reshape(2, -1)
    ring, spoke = np.minimum(cells // CELLS_PER_BONE, BONE_CELLS - 1)
    outward, around = cells / CELLS_PER_BONE - (ring, spoke)
    first = ring * PATCH_BONES + spoke
    indices = [first, first + 1, first + PATCH_BONES, first + PATCH_BONES + 1]
    weights = [
        (1 - outward) * (1 - around),
        (1 - outward) * around,
        outward * (1 - around),
        outward * around,
    ]
    return np.stack([*indices, *weights], axis=-1).astype(np.float32)

"""The grid on the GPU: one patch of mesh, skinned to the bones of each part that is in view.

It only fills the G-buffer. Shading afterwards costs one run a pixel, however thin the triangles
get toward the horizon.
"""

import math
from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.geometry.patch_mesh import PATCH_VERTICES, patch_triangles
from ocean.gpu import Device, KeyedResource, Mesh, ResourceOwner
from ocean.gpu.state import FRONT_FACES, OPAQUE, OVER, DrawState
from ocean.render.core.bindings.screen import Projection
from ocean.render.core.bindings.sea import SeaView, Surface
from ocean.render.core.contract import GeometryPass
from ocean.render.surface.grid_layout import BONE_CELLS, CELLS_PER_BONE, PATCH_BONES, GridLayout

POINTS_PER_ROW = 1024

_SPARE_ROOM = 1.25
_EVERY_ROWS = 3  # llvmpipe would compile its shaders anew for a height that is a power of two.
_VERTEX_LAYOUT = {"bone_indices": 4, "bone_weights": 4}
_OVER_VISIBLE = DrawState(blend=OVER, depth_test="<=")


class _Points(ResourceOwner):
    """Four floats for each bone or vertex. OpenGL 4.1 has no storage buffers to hold them."""

    def __init__(self, device: Device, rows: int) -> None:
        super().__init__(device)
        self.texture = self._resources.texture((POINTS_PER_ROW, rows))


@dataclass(frozen=True)
class PosedGrid:
    """The grid with its bones placed and its vertices displaced."""

    patch: Mesh
    indices: range
    inputs: dict[str, object]

    def draw(self, geometry: GeometryPass, sea: SeaView) -> None:
        """Record the water in a G-buffer. From above the waves, their far sides are hidden."""
        state = OPAQUE if sea.is_among_waves else FRONT_FACES
        self._draw(geometry.target, "surface/gbuffer.frag", state, geometry.projection)

    def draw_wireframe(self, picture: moderngl.Framebuffer, projection: Projection) -> None:
        """Draw the cells and bones that are visible by the picture's depth buffer."""
        self._draw(picture, "surface/wireframe.frag", _OVER_VISIBLE, projection)

    def _draw(
        self, target: moderngl.Framebuffer, fragment: str, state: DrawState, projection: Projection
    ) -> None:
        self.patch.draw(target, fragment, state, self.indices, projection, **self.inputs)


class GridMesh(ResourceOwner):
    """One camera's bones and displaced vertices."""

    _places: moderngl.Texture

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        triangles, vertices = patch_triangles(), patch_vertices()
        mesh = Mesh(
            device, "surface/grid.vert", vertices=(vertices, _VERTEX_LAYOUT), indices=triangles
        )
        self._patch, self._indices = self._resources.own(mesh), range(len(triangles))
        self._skins = self._resources.texture((2, len(vertices)), data=vertices)
        self._bones: KeyedResource[_Points] = self._resources.keyed()
        self._moved: KeyedResource[_Points] = self._resources.keyed()
        self._layout: GridLayout | None = None

    def pose(self, layout: GridLayout, surface: Surface, displaces_bones: bool) -> PosedGrid:
        """Place the bones. Either they ride the waves, or each vertex does."""
        if layout is not self._layout:
            self._upload(layout)
        points = len(layout.bones) * (PATCH_BONES if displaces_bones else PATCH_VERTICES) ** 2
        motions = _room_for(points, self._moved)
        bones: dict[str, Any] = {"DISPLACES_BONES": displaces_bones, "bone_places": self._places}
        self._device.run_kernel(
            "surface/motions.kernel",
            motions,
            surface,
            rows=_rows_for(points),
            vertex_skins=self._skins,
            grid_patches=max(len(layout.bones), 1),
            **bones,
        )
        return PosedGrid(self._patch, self._indices, bones | {"motions": motions})

    def _upload(self, layout: GridLayout) -> None:
        bones = layout.bones.reshape(-1, 4)
        self._places = _room_for(len(bones), self._bones)
        rows = _rows_for(len(bones))
        padded = np.ones((rows * POINTS_PER_ROW, 4), np.float32)
        padded[: len(bones)] = bones
        self._places.write(padded, (POINTS_PER_ROW, rows))
        self._layout, self._patch.instances = layout, len(layout.bones)


def _rows_for(points: int) -> int:
    return max(math.ceil(points / POINTS_PER_ROW), 1)


def _room_for(points: int, store: KeyedResource[_Points]) -> moderngl.Texture:
    """Return a texture for that many points. It grows with room to spare, and never shrinks."""
    rows = _rows_for(points)
    if store.held and store.held.texture.height >= rows:
        return store.held.texture
    return store.get_or_create(
        _Points, _EVERY_ROWS * math.ceil(_SPARE_ROOM * rows / _EVERY_ROWS)
    ).texture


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
    return np.stack([*indices, *weights], axis=-1, dtype=np.float32)

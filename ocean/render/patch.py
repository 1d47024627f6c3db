"""The one patch of mesh that is drawn everywhere, skinned to the bones around each vertex."""

import numpy as np

from ocean.arrays import Floats, Integers
from ocean.render.grid import BONE_CELLS, CELLS_PER_BONE, PATCH_BONES, PATCH_CELLS

VERTEX_FORMAT = ("4f 4f", "bone_indices", "bone_weights")

_SIDE = PATCH_CELLS + 1


def patch_vertices() -> Floats:
    """One row a vertex, as `VERTEX_FORMAT` says."""
    cells = np.indices((_SIDE, _SIDE)).reshape(2, -1)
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


def patch_triangles(stride: int = 1) -> Integers:
    """Vertex indices, from the inner ring outward. A cell is `stride` vertices wide."""
    corners = np.arange(_SIDE * _SIDE).reshape(_SIDE, _SIDE)[:-1:stride, :-1:stride]
    two_triangles = stride * np.array([0, _SIDE, _SIDE + 1, 0, _SIDE + 1, 1])
    indices: Integers = (corners.reshape(-1, 1) + two_triangles).astype(np.uint16)
    return indices

"""Coarser copies of a model for when it is small, by vertex clustering (Rossignac and Borrel)."""

import functools
from dataclasses import replace

import numpy as np

from ocean.arrays import Integers
from ocean.formats.meshes.model import Model, Primitive
from ocean.progress import slow

# Vertices of one cluster stay apart if their normals, colours or places on the pictures differ by
# more than about these.
_NORMAL_STEP, _COLOUR_STEP, _UV_STEP = 0.7, 0.1, 1 / 64


@functools.lru_cache(maxsize=32)  # A batch draws the same models with one renderer after another.
@slow("Simplifying the models")
def simplified(model: Model, cell: float) -> list[Primitive]:
    """The vertices in each cube of that size move to their mean, so no crack can open."""
    positions = np.concatenate([part.positions for part in model.parts])
    cubes = ((positions - positions.min(axis=0)) / cell).astype(np.int64)
    keys = np.ravel_multi_index(tuple(cubes.T), cubes.max(axis=0) + 1)
    _, clusters, counts = np.unique(keys, return_inverse=True, return_counts=True)
    means = np.column_stack([np.bincount(clusters, axis) / counts for axis in positions.T])
    ends = np.cumsum([len(part.positions) for part in model.parts])
    return [
        replace(part, positions=means[own], faces=_welded(part, own)[_faces_left(part, own)])
        for part, own in zip(model.parts, np.split(clusters, ends[:-1]), strict=True)
    ]


def _faces_left(part: Primitive, clusters: Integers) -> Integers:
    """Flattened triangles go, and so do all but one of those that now coincide."""
    corners = np.sort(clusters[part.faces], axis=1)
    is_whole = np.diff(corners, axis=1).all(axis=1)
    faces: Integers = part.faces[is_whole & (_first_alike(corners) == np.arange(len(corners)))]
    return faces


def _welded(part: Primitive, clusters: Integers) -> Integers:
    """For each vertex, the one that stands for it."""
    uvs = part.uvs / _UV_STEP * bool(part.material.maps)
    looks = np.hstack([part.normals / _NORMAL_STEP, part.colours / _COLOUR_STEP, uvs])
    return _first_alike(np.column_stack([clusters, np.rint(looks).astype(np.int64)]))


def _first_alike(rows: Integers) -> Integers:
    """Rows are told apart by a hash, since sorting them whole takes ten times as long."""
    factors = np.random.default_rng(0).integers(2**62, size=rows.shape[1])
    _, firsts, kinds = np.unique(rows @ factors, return_index=True, return_inverse=True)
    alike: Integers = firsts[kinds]
    return alike

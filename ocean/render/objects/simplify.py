"""Coarser copies of a model for when it is small, by vertex clustering (Rossignac and Borrel)."""

from dataclasses import replace

import numpy as np

from ocean.scene.meshes.model import Model, Part


def simplified(model: Model, cell: float) -> list[Part]:
    """The vertices in each cube of that size move to their mean, and flattened triangles go.

    Each vertex keeps its own normal, colour and place on the pictures, and no crack can open.
    """
    positions = np.concatenate([part.positions for part in model.parts])
    cubes = ((positions - positions.min(axis=0)) / cell).astype(np.int64)
    keys = np.ravel_multi_index(tuple(cubes.T), cubes.max(axis=0) + 1)
    _, clusters, counts = np.unique(keys, return_inverse=True, return_counts=True)
    means = np.column_stack([np.bincount(clusters, axis) / counts for axis in positions.T])
    ends = np.cumsum([len(part.positions) for part in model.parts])
    parts = []
    for part, own in zip(model.parts, np.split(clusters, ends[:-1]), strict=True):
        corners = own[part.faces]
        faces = part.faces[(corners != np.roll(corners, 1, axis=1)).all(axis=1)]
        parts.append(replace(part, positions=means[own], faces=faces))
    return parts

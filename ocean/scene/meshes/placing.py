"""Puts each mesh of a trimesh scene where its nodes say."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ocean.errors import SceneError
from ocean.scene.meshes.model import MAX_TRIANGLES, Finish, Part


def placed_parts(scene: Any, part_of: Callable[[Any], Part]) -> list[Part]:
    """One for each finish. Lines and points are left out."""
    meshes = {
        name: each for name, each in scene.geometry.items() if len(getattr(each, "faces", ()))
    }
    nodes = [scene.graph[node] for node in scene.graph.nodes_geometry]
    nodes = [(matrix, name) for matrix, name in nodes if name in meshes]
    if (count := sum(len(meshes[name].faces) for _, name in nodes)) > MAX_TRIANGLES:
        raise SceneError(f"its {count:,} triangles are over the limit of {MAX_TRIANGLES:,}")
    parts = {name: part_of(mesh) for name, mesh in meshes.items()}
    return merged(transformed(parts[name], matrix) for matrix, name in nodes)


def transformed(part: Part, matrix: Any) -> Part:
    """By a 4 × 4 matrix for column vectors."""
    linear = matrix[:3, :3]
    positions = part.positions @ linear.T + matrix[:3, 3]
    normals = np.nan_to_num(part.normals, posinf=0, neginf=0) @ np.linalg.pinv(linear)
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    return replace(part, positions=positions, normals=normals)


def merged(parts: Iterable[Part]) -> list[Part]:
    """One for each finish, so that each takes one draw."""
    by_finish: dict[Finish, list[Part]] = defaultdict(list)
    for part in parts:
        by_finish[part.finish].append(part)
    return [_joined(alike, finish) for finish, alike in by_finish.items()]


def _joined(parts: list[Part], finish: Finish) -> Part:
    starts = np.cumsum([0, *(len(part.positions) for part in parts)])
    faces = np.concatenate([part.faces + start for part, start in zip(parts, starts, strict=False)])
    positions, normals, uvs, colours = (
        np.concatenate([getattr(part, name) for part in parts]).astype(np.float32)
        for name in ("positions", "normals", "uvs", "colours")
    )
    return Part(positions, normals, uvs, colours, faces.astype(np.int32), finish)

"""Finds a model's wires: its stays, rails and other thin tubes.

One that is thinner than a pixel would break into dots, so it is drawn as a line a pixel wide and
as much less opaque (Persson 2012).
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats, Integers
from ocean.formats.meshes.model import Model, Primitive
from ocean.progress import slow

_NEEDLE = 4.0  # A tube's triangles are at least this many times as long as they are wide.
_ROUNDS = 6  # Enough to join a ring of a few dozen vertices.
_LEAST_TRIANGLES = 6  # Of a tube between two rings.
_MOST_WIRES = 4096  # In one part. Each is placed in NumPy for every frame, so the rest stay solid.
_PANEL = 2.0  # A triangle this many diameters wide is no part of a wire.
_METAL_BRIGHTNESS = 0.5  # Against matt paint's, since it mirrors the sea and misses the sun.
_MOST_OPEN = 0.2  # The mean normal of a closed tube's triangles is shorter than this.


class Wires(NamedTuple):
    """In the model's own axes and units."""

    ends: Floats
    """(wires, 2, 3)."""
    diameters: Floats
    colours: Floats
    """(wires, 4), with the share of the object's paint last."""
    by_vertex: list[Floats]
    """For each part, the diameter of each vertex's wire. It is infinite for the rest."""


@functools.lru_cache(maxsize=32)
@slow("Finding the rigging")
def wires_of(model: Model) -> Wires:
    """Return the straight stretches of tube between its rings of vertices."""
    ends, diameters, colours, by_vertex = zip(*map(_wires_in, model.parts), strict=True)
    return Wires(np.vstack(ends), np.hstack(diameters), np.vstack(colours), list(by_vertex))


def _wires_in(part: Primitive) -> tuple[Floats, Floats, Floats, Floats]:
    material, by_vertex = part.material, np.full(len(part.positions), np.inf)
    is_plain = not (material.maps or material.is_blended or any(material.emission))
    faces = _needles(part.positions, part.faces) if is_plain else part.faces[:0]
    rings = _rings(part.positions, faces)
    pairs = np.sort(rings[faces[:, 1:]], axis=1)
    keys, tubes = np.unique(pairs[:, 0] * len(rings) + pairs[:, 1], return_inverse=True)
    ends = _means(part.positions, rings)[np.column_stack(np.divmod(keys, len(rings)))]
    lengths = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1)

    corners = part.positions[faces]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2
    areas, counts = np.bincount(tubes, np.linalg.norm(normals, axis=1)), np.bincount(tubes)
    diameters = areas / (math.pi * np.maximum(lengths, 1e-12))
    is_wire = counts * np.linalg.norm(_means(normals, tubes), axis=1) < _MOST_OPEN * areas
    is_wire &= (counts >= _LEAST_TRIANGLES) & (_NEEDLE * diameters < lengths)
    is_wire[np.argsort(-areas * is_wire, kind="stable")[_MOST_WIRES:]] = False

    own = is_wire[tubes]
    by_vertex[faces[own]] = diameters[tubes[own], None]
    by_vertex[_panels(part, by_vertex)] = np.inf
    colours = _means(part.colours[faces[:, 0]], tubes) * material.colour
    colours *= 1 - material.metallic * (1 - _METAL_BRIGHTNESS)
    colours[:, 3] = material.takes_paint
    return ends[is_wire], diameters[is_wire], colours[is_wire], by_vertex


def _panels(part: Primitive, by_vertex: Floats) -> Integers:
    """The triangles that are stretched between wires, and are too wide to be part of one."""
    faces = part.faces[np.isfinite(by_vertex[part.faces]).all(axis=1)]
    edges = part.positions[faces] - part.positions[np.roll(faces, 1, axis=1)]
    twice_areas = np.linalg.norm(np.cross(edges[:, 0], edges[:, 1]), axis=1)
    longest = np.linalg.norm(edges, axis=-1).max(axis=1)
    panels: Integers = faces[twice_areas > _PANEL * by_vertex[faces].max(axis=1) * longest]
    return panels


def _needles(positions: Floats, faces: Integers) -> Integers:
    """The long, thin triangles, each turned so that its short edge comes first."""
    corners = positions[faces]
    lengths = np.linalg.norm(corners - np.roll(corners, -1, axis=1), axis=-1)
    turns = (lengths.argmin(axis=1)[:, None] + np.arange(3)) % 3
    is_needle = _NEEDLE * lengths.min(axis=1) < lengths.max(axis=1)
    turned: Integers = np.take_along_axis(faces, turns, axis=1)[is_needle].astype(np.int64)
    return turned


def _rings(positions: Floats, needles: Integers) -> Integers:
    """For each vertex, the first of those that short edges join it to."""
    rings = np.arange(len(positions))
    # A file with flat faces repeats each vertex for every face that meets there.
    used = np.unique(needles)
    _, firsts, alike = np.unique(positions[used], axis=0, return_index=True, return_inverse=True)
    edges = np.vstack([needles[:, :2], np.column_stack([used, used[firsts[alike.ravel()]]])])
    for _ in range(_ROUNDS):
        joined = rings[edges]
        np.minimum.at(rings, joined, joined.min(axis=1, keepdims=True))
        rings = rings[rings[rings]]
    return rings


def _means(rows: Floats, groups: Integers) -> Floats:
    counts = np.maximum(np.bincount(groups), 1)
    return np.column_stack([np.bincount(groups, column) / counts for column in rows.T])

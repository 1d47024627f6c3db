"""A navigation buoy as triangles: a float, a lattice tower, day marks, a lantern and a mast.

Lengths are in metres from the middle of its waterline, with y up.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ocean.arrays import Floats

MASTHEAD = (0.0, 5.55, 0.0)
HEIGHT_M = 6.0
HULL_RADIUS_M = 1.25
VERTEX_LAYOUT = {"vertex_position": 3, "vertex_normal": 3, "vertex_material": 4}

# An albedo, and how much it rusts. A negative albedo is the buoy's own paint.
_Material = tuple[float, float, float, float]
_PAINT = (-1.0, -1.0, -1.0, 1.0)
_WHITE = (0.75, 0.74, 0.7, 0.6)
_RUBBER = (0.018, 0.018, 0.02, 0.0)
_STEEL = (0.3, 0.31, 0.32, 0.5)
_LENS = (0.8, 0.5, 0.2, 0.0)
_SOLAR = (0.008, 0.014, 0.05, 0.0)

_FLOAT = [
    (0.0, -0.75),
    (0.8, -0.7),
    (HULL_RADIUS_M, -0.35),
    (HULL_RADIUS_M, 0.5),
    (1.17, 0.62),
    (0.0, 0.72),
]
_FENDER = [(1.24, 0.36), (1.32, 0.39), (1.34, 0.44), (1.32, 0.49), (1.24, 0.52)]
_KEEL = [(0.0, -2.6), (0.42, -2.6), (0.42, -2.2), (0.2, -2.1), (0.2, -0.7)]
_DECK = [(0.0, 3.5), (0.58, 3.5), (0.58, 3.56), (0.0, 3.56)]
_LANTERN = {
    _STEEL: [(0.17, 3.56), (0.17, 3.72), (0.12, 3.76)],
    _LENS: [(0.12, 3.76), (0.15, 3.88), (0.12, 4.0)],
    _PAINT: [(0.0, 4.0), (0.18, 4.0), (0.0, 4.16)],
}
_DAY_MARK = {(2.5, 2.8): _PAINT, (2.8, 3.1): _WHITE, (3.1, 3.45): _PAINT}
_TOWER_HEIGHTS = (0.62, 1.55, 2.45, 3.5)
_TOWER_FOOT_M, _TOWER_TOP_M = 0.98, 0.46  # From the axis to a leg.
_RAIL = (0.6, 4.15)  # The guard ring's radius and height.
_UP = np.array([0.0, 1.0, 0.0])


@functools.cache
def buoy_vertices() -> Floats:
    """A row of `VERTEX_LAYOUT` for each. Every three are a triangle."""
    parts = [_turned(_FLOAT, _PAINT, 40), _turned(_FENDER, _RUBBER, 40), _turned(_KEEL, _RUBBER)]
    parts += [_turned(_DECK, _PAINT), *(_turned(line, each) for each, line in _LANTERN.items())]
    parts += [*_tower(), *_guard_rail(), _tube((0, 4.1, 0), (0, 5.62, 0), 0.02, _STEEL)]
    positions, normals, materials = np.moveaxis(np.concatenate(parts), 1, 0)
    return np.hstack([positions[:, :3], normals[:, :3], materials])


def _tower() -> Iterator[Floats]:
    for side in range(4):
        left, right = ([_on_leg(leg, y) for y in _TOWER_HEIGHTS] for leg in (side, side + 1))
        yield _tube(left[0], left[-1], 0.05, _PAINT)
        for level in (1, 2):
            yield _tube(left[level], right[level], 0.03, _PAINT)
            yield _tube(left[level - 1], right[level], 0.02, _PAINT)
            yield _tube(right[level - 1], left[level], 0.02, _PAINT)
        for (low, high), material in _DAY_MARK.items():
            corners = [(side, low), (side + 1, low), (side + 1, high), (side, high)]
            yield _plate([_on_leg(*corner) for corner in corners], material)
    panel = [(0.56, 3.6, -0.25), (0.56, 3.6, 0.25), (0.34, 3.95, 0.25), (0.34, 3.95, -0.25)]
    yield _plate(np.array(panel), _SOLAR)


def _guard_rail() -> Iterator[Floats]:
    radius, height = _RAIL
    ring = [_around(index / 16, radius, height) for index in range(17)]
    for start, end in itertools.pairwise(ring):
        yield _tube(start, end, 0.018, _PAINT)
    for post in ring[2::4]:
        yield _tube(post * (0.92, 0, 0.92) + _UP * _TOWER_HEIGHTS[-1], post, 0.018, _PAINT)


def _on_leg(leg: int, height: float) -> Floats:
    ends = _TOWER_HEIGHTS[0], _TOWER_HEIGHTS[-1]
    radius = float(np.interp(height, ends, (_TOWER_FOOT_M, _TOWER_TOP_M)))
    return _around((leg + 0.5) / 4, radius, height)


def _around(turns: float, radius: float, height: float) -> Floats:
    return np.array(
        [radius * math.cos(math.tau * turns), height, radius * math.sin(math.tau * turns)]
    )


def _turned(outline: Sequence[tuple[float, float]], material: _Material, sides: int = 16) -> Floats:
    """An outline of (radius, height), from the bottom up, turned about the y axis."""
    quads = []
    for (low, high), side in itertools.product(itertools.pairwise(outline), range(sides)):
        corners = [(side, low), (side + 1, low), (side + 1, high), (side, high)]
        outward = (high[1] - low[1], low[0] - high[0])
        positions = [_around(each / sides, *point) for each, point in corners]
        quads.append(
            _quad(positions, [_around(each / sides, *outward) for each, _ in corners], material)
        )
    return np.concatenate(quads)


def _tube(start: ArrayLike, end: ArrayLike, radius: float, material: _Material) -> Floats:
    span = np.subtract(end, start)
    length = float(np.linalg.norm(span))
    across = np.cross(span, (0.31, 0.2, 0.93))  # No tube lies along this.
    across /= np.linalg.norm(across)
    axes = np.array([across, span / length, np.cross(across, span / length)])
    vertices = _turned([(radius, 0), (radius, length)], material, sides=6)
    vertices[:, :2, :3] = vertices[:, :2, :3] @ axes
    vertices[:, 0, :3] += np.asarray(start)
    return vertices


def _plate(corners: ArrayLike, material: _Material) -> Floats:
    """It faces away from the buoy's axis."""
    points = np.asarray(corners)
    normal = np.cross(points[1] - points[0], points[3] - points[0])
    return _quad(points, [normal * np.sign(normal[::2] @ points.mean(axis=0)[::2])] * 4, material)


def _quad(positions: ArrayLike, normals: ArrayLike, material: _Material) -> Floats:
    vertices = np.zeros((4, 3, 4))
    vertices[:, 0, :3], vertices[:, 2] = positions, material
    vertices[:, 1, :3] = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    return vertices[[0, 1, 2, 0, 2, 3]]

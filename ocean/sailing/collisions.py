"""Boats against objects and one another. Their outlines meet in plan, and pymunk finds where."""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pymunk
from scipy import ndimage

from ocean.arrays import Floats
from ocean.bodies.height_maps import PlanGrid, highest, lowest
from ocean.bodies.shape import Shape
from ocean.memo import weakly
from ocean.sailing.dynamics import Motions
from ocean.sailing.handling import Handling

_CELLS, _STRIPS = (96, 96), 24
_HEADROOM_M = 3.0  # A boat passes under whatever is higher, and over what lies as deep.
_BOUNCE, _FRICTION = 0.15, 0.3
_RUN_DOWN_LENGTH, _RUN_DOWN_VOLUME = 1 / 3, 0.1  # Against the boat that meets it.
_SLOP_M = 0.005  # Hulls that lie together overlap by this, so that they stay in touch.


class Obstacle(NamedTuple):
    """Something at one time. A boat's `place` is its origin, and `boat` its index."""

    name: str
    shape: Shape
    place: Floats
    heading: float
    velocity: Floats
    boat: int | None = None


class Hit(NamedTuple):
    """A boat against another thing."""

    boat: int
    other: str
    position: tuple[float, float, float]
    speed: float


def reach_of(shape: Shape) -> float:
    """Return how far its outline gets from its origin."""
    return _outline(shape)[1]


@functools.lru_cache(maxsize=256)
def _outline(shape: Shape) -> tuple[list[list[list[float]]], float]:
    """Return convex pieces, and their reach. A fixed thing may have bays and gaps."""
    triangles = shape.triangles()
    headroom = _HEADROOM_M if not shape.design.floats else max(shape.hull.beam / 2, 0.3)
    triangles = triangles[triangles[..., 1].min(axis=1) < headroom]
    if shape.design.floats or not len(triangles):
        corners = triangles.reshape(-1, 3)
        pieces = [corners[corners[:, 1] < headroom][:, ::2]] if len(corners) else []
    else:
        pieces = list(_strips(triangles))
    hulls = [
        [list(each) for each in pymunk.Poly(None, piece.tolist()).get_vertices()]
        for piece in pieces
    ]
    return hulls, max((math.hypot(*corner) for hull in hulls for corner in hull), default=0.0)


def _strips(triangles: Floats) -> Iterator[Floats]:
    grid = PlanGrid.around(triangles, _CELLS)
    bottoms = lowest(triangles, grid)
    is_solid = (highest(triangles, grid) > -_HEADROOM_M) & (
        np.isinf(bottoms) | (bottoms < _HEADROOM_M)
    )
    for rows in np.split(np.arange(_CELLS[0]), _STRIPS):
        parts, count = ndimage.label(is_solid[rows], np.ones((3, 3)))
        for part in range(1, count + 1):
            cells = np.argwhere(parts == part)[:, ::-1] + (0, rows[0])
            yield grid.low + grid.cell * (cells[:, None] + np.argwhere(np.ones((2, 2)))).reshape(
                -1, 2
            )


class _Placed(NamedTuple):
    space: pymunk.Space
    body: pymunk.Body
    pieces: list[pymunk.Poly]


class Collider:
    """Finds contacts and resolves them. It keeps nothing that a result depends on."""

    def __init__(self) -> None:
        self._placed = functools.lru_cache(maxsize=64)(weakly(self._make))

    def collide(
        self, boats: Handling, motions: Motions, pairs: Sequence[tuple[Obstacle, Obstacle]]
    ) -> Iterator[Hit]:
        """The first of each pair is a boat. They are pushed apart, and bounce a little."""
        for own, other in pairs:
            if touch := self._deepest(own, other):
                assert own.boat is not None
                point, speed = touch[0].tolist(), _resolve(boats, motions, own, other, *touch)
                position = (point[0], float(motions.positions[own.boat, 1]), point[1])
                yield Hit(own.boat, other.name, position, speed)
                if other.boat is not None:
                    yield Hit(other.boat, own.name, position, speed)

    def _make(self, shape: Shape, side: int) -> _Placed:
        space, body = pymunk.Space(), pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        pieces = [pymunk.Poly(body, [(x, z) for x, z in each]) for each in _outline(shape)[0]]
        space.add(body, *pieces)
        return _Placed(space, body, pieces)

    def _deepest(self, own: Obstacle, other: Obstacle) -> tuple[Floats, Floats, float] | None:
        """Return a point, the normal from the boat into the other, and how far they overlap."""
        first, second = self._placed(own.shape, 0), self._placed(other.shape, 1)
        first.body.position, first.body.angle = (own.place - other.place).tolist(), own.heading
        second.body.angle = other.heading
        second.space.reindex_shapes_for_body(second.body)
        touches = []
        for piece in first.pieces:
            for found in (each.contact_point_set for each in second.space.shape_query(piece)):
                point = np.mean([(*each.point_a,) for each in found.points], axis=0)
                depth = max(-each.distance for each in found.points)
                touches.append((depth, *point.tolist(), *found.normal))
        if not touches:
            return None
        depth, *rest = max(touches)
        return other.place + rest[:2], np.array(rest[2:]), depth


def _is_run_down(other: Obstacle, own: Obstacle) -> bool:
    """What keeps its course cannot give way, yet a swimmer must not stop a ship."""
    small, large = other.shape.hull, own.shape.hull
    is_light = small.volume < _RUN_DOWN_VOLUME * large.volume and other.shape.design.floats
    return other.boat is None and is_light and small.length < _RUN_DOWN_LENGTH * large.length


def _resolve(
    boats: Handling,
    motions: Motions,
    own: Obstacle,
    other: Obstacle,
    point: Floats,
    normal: Floats,
    depth: float,
) -> float:
    """Apply the impulses at a contact, and return how fast it was closing."""
    movers = [(each.boat, sign) for each, sign in ((own, 1), (other, -1)) if each.boat is not None]
    rows, signs = map(np.array, zip(*movers, strict=True))
    masses = boats.mass[rows] + boats.added_masses[rows].mean(axis=1)
    inertias = (boats.inertias + boats.added_inertias)[rows, 1]
    arms, ups = point - motions.positions[rows][:, ::2], motions.axes[rows, 1]
    swings = arms[:, ::-1] * (1, -1)  # How the point moves as each turns about the upright.

    def closing(way: Floats) -> float:
        turning = np.vecdot(motions.spins[rows], ups)[:, None] * swings
        moving = signs @ (motions.velocities[rows][:, ::2] + turning)
        return float((moving - other.velocity * (other.boat is None)) @ way)

    def stop(way: Floats, speed: float, most: float = math.inf) -> float:
        impulse = speed / np.sum(1 / masses + (swings @ way) ** 2 / inertias)
        impulse = float(np.clip(impulse, -most, most))
        motions.velocities[rows, ::2] -= np.outer(signs * impulse / masses, way)
        motions.spins[rows] -= (signs * impulse * (swings @ way) / inertias)[:, None] * ups
        return impulse

    speed, along = max(closing(normal), 0.0), normal[::-1] * (1, -1)
    if _is_run_down(other, own):
        return speed
    stop(along, closing(along), _FRICTION * stop(normal, (1 + _BOUNCE) * speed))
    shares = signs / masses / np.sum(1 / masses)
    motions.positions[rows, ::2] -= np.outer(shares, normal) * max(depth - _SLOP_M, 0)
    return speed

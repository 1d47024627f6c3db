"""`Sea`: the surface that the renderer draws, answered in NumPy."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ocean.arrays import Floats
from ocean.errors import SceneError
from ocean.scene import Scene, SceneSource, load_scene
from ocean.scene.fields import MAX_POSITION_M, MAX_TIME_S, checked_numbers
from ocean.waves.field import WaveField, wave_field
from ocean.waves.shoaling import surviving_share
from ocean.waves.synthesis import Snapshot
from ocean.waves.warp import warp_jacobian

_BY_X, _BY_Z, _BY_TIME = range(3)
_CHUNK_POINTS = 4096  # Keeps the temporaries in the processor's cache.
_TOLERANCE_M = 1e-5
_MAX_INVERSION_STEPS = 100
_FASTEST_STRIDE_GROWTH = 1.5
# `position` passes reach past the limit on a camera's position, out to the horizon.
_MAX_QUERY_M = MAX_POSITION_M * 1e6


class Displacement(Protocol):
    """Something that moves the surface at one time."""

    def at(self, rest: Floats) -> Floats:
        """(dx, height, dz) at rest positions of shape (N, 2)."""


class Seabed(Protocol):
    """Ground that rises toward shores."""

    open_depth: float

    def depths(self, rest: Floats) -> Floats:
        """Of the still sea, at positions of shape (N, 2)."""


class Sea:
    """The surface of a scene's `[[waves]]`. It needs no GL.

    `x`, `z` and `t` broadcast against each other. Each distinct time costs a few FFTs, so ask
    for all the points of one time together. A NaN position gives a NaN answer.
    """

    def __init__(self, scene: SceneSource) -> None:
        self._scene = load_scene(scene)
        self._latest: _Instant | None = None

    @property
    def scene(self) -> Scene:
        """The scene whose waves these are."""
        return self._scene

    def height(self, x: ArrayLike, z: ArrayLike, t: ArrayLike) -> Floats:
        """The height in metres of the surface above (x, z)."""
        return _answer(self._instant, _Instant.height, x, z, t, ())

    def normal(self, x: ArrayLike, z: ArrayLike, t: ArrayLike) -> Floats:
        """The surface's upward unit normal above (x, z), of shape (..., 3)."""
        return _answer(self._instant, _Instant.normal, x, z, t, (3,))

    def velocity(self, x: ArrayLike, z: ArrayLike, t: ArrayLike) -> Floats:
        """The velocity in m/s of the water at the surface above (x, z), of shape (..., 3)."""
        return _answer(self._instant, _Instant.velocity, x, z, t, (3,))

    def __reduce__(self) -> tuple[Any, ...]:
        return Sea, (self._scene,)

    def _instant(self, time: float) -> "_Instant":
        instant = self._latest
        if instant is None or instant.time != time:
            instant = self._latest = _Instant(wave_field(self._scene), time)
        return instant


def disturbed_height(
    field: WaveField,
    riders: Callable[[float], Sequence[Displacement]],
    seabed: Seabed | None,
    x: ArrayLike,
    z: ArrayLike,
    t: ArrayLike,
) -> Floats:
    """`Sea.height`, over a seabed, with whatever rides on the waves at each time in turn."""

    def instant_at(time: float) -> _Instant:
        return _Instant(field, time, riders(time), seabed)

    return _answer(instant_at, _Instant.height, x, z, t, ())


def _answer(
    instant_at: Callable[[float], "_Instant"],
    question: Callable[["_Instant", Floats], Floats],
    x: ArrayLike,
    z: ArrayLike,
    t: ArrayLike,
    answer_shape: tuple[int, ...],
) -> Floats:
    xs, zs, times = _broadcast(x, z, t)
    points = np.stack([xs.ravel(), zs.ravel()], axis=-1)
    answers = np.full((len(points), *answer_shape), np.nan)
    known = np.flatnonzero(~np.isnan(points).any(axis=1))
    for time, members in _group_by_time(known, times.ravel()[known]):
        instant = instant_at(time)
        for start in range(0, len(members), _CHUNK_POINTS):
            chunk = members[start : start + _CHUNK_POINTS]
            answers[chunk] = question(instant, points[chunk])
    return answers.reshape(xs.shape + answer_shape)[()]


def _broadcast(x: ArrayLike, z: ArrayLike, t: ArrayLike) -> tuple[Floats, ...]:
    arrays = (
        checked_numbers("x", x, _MAX_QUERY_M, "m", allow_nan=True),
        checked_numbers("z", z, _MAX_QUERY_M, "m", allow_nan=True),
        checked_numbers("t", t, MAX_TIME_S, "s"),
    )
    try:
        return np.broadcast_arrays(*arrays)
    except ValueError:
        shapes = ", ".join(str(array.shape) for array in arrays)
        raise SceneError(f"x, z and t must broadcast together, not {shapes}") from None


def _group_by_time(indices: Any, times: Floats) -> list[tuple[float, Any]]:
    order = np.argsort(times, kind="stable")
    distinct, starts = np.unique(times[order], return_index=True)
    return list(zip(distinct.tolist(), np.split(indices[order], starts[1:]), strict=False))


class _Instant:
    """The surface at one time. Its methods take points of shape (N, 2)."""

    def __init__(
        self,
        field: WaveField,
        time: float,
        riders: Sequence[Displacement] = (),
        seabed: Seabed | None = None,
    ) -> None:
        self.time = time
        self._riders = riders
        self._field = field
        self._seabed = seabed
        self._snapshots: dict[int | None, list[Snapshot]] = {}

    def height(self, points: Floats) -> Floats:
        _, heights = self._invert(points)
        return heights

    def normal(self, points: Floats) -> Floats:
        rest, _ = self._invert(points)
        along_x, along_z = self._tangents(rest)
        normals: Floats = np.cross(along_z, along_x)
        normals[:, 1] = np.abs(normals[:, 1])  # Stays upward where crossing crests fold.
        normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
        return normals

    def velocity(self, points: Floats) -> Floats:
        rest, _ = self._invert(points)
        return self._displacement(rest, _BY_TIME)

    def _invert(self, points: Floats) -> tuple[Floats, Floats]:
        """The rest positions of the water that is now above the points, and its heights.

        Each step takes back a multiple of the miss, sized by how much of it the last step
        removed. Plain steps would overshoot in a stretched trough and crawl at a sharp crest.
        """
        rest = points.copy()
        heights = np.empty(len(points))
        pending = np.arange(len(points))
        stride = np.ones(len(points))
        last_miss = np.zeros_like(points)
        for step in range(_MAX_INVERSION_STEPS):
            displacement = self._displacement(rest[pending])
            heights[pending] = displacement[:, 1]
            miss = rest[pending] - points[pending] + displacement[:, ::2]
            if step:
                removed = 1 - np.vecdot(miss, last_miss) / np.vecdot(last_miss, last_miss)
                stride /= np.maximum(removed, 1 / _FASTEST_STRIDE_GROWTH)
            unsettled = np.vecdot(miss, miss) > _TOLERANCE_M**2
            pending, stride, last_miss = pending[unsettled], stride[unsettled], miss[unsettled]
            if not len(pending):
                break
            rest[pending] -= stride[:, None] * last_miss
        return rest, heights

    def _displacement(self, rest: Floats, derivative: int | None = None) -> Floats:
        field, seabed = self._field, self._seabed
        parts = [train.displacement(rest, self.time, derivative) for train in field.trains]
        parts += [snapshot.at(rest) for snapshot in self._snapshots_of(derivative)]
        if seabed:
            depths = seabed.depths(rest)[:, None]
            for part, height in zip(parts, field.part_heights, strict=True):
                part *= surviving_share(height, depths, seabed.open_depth)
        parts += [rider.at(rest) for rider in self._riders]
        return sum(parts, np.zeros((len(rest), 3)))

    def _tangents(self, rest: Floats) -> Floats:
        """(2, N, 3): how the surface's position changes with the rest position's x and z."""
        tangents: Floats = np.zeros((2, len(rest), 3)) + np.array([[1, 0, 0], [0, 0, 1]])[:, None]
        for train in self._field.trains:
            tangents += [train.displacement(rest, self.time, axis) for axis in (_BY_X, _BY_Z)]
        by_axis = zip(self._snapshots_of(_BY_X), self._snapshots_of(_BY_Z), strict=True)
        for cascade, snapshots in zip(self._field.cascades, by_axis, strict=True):
            to_tile, strain = cascade.tile.from_world, cascade.tile.strain
            shear = np.linalg.inv(to_tile) @ warp_jacobian(rest @ to_tile.T, strain) @ to_tile
            tangents += np.einsum("nra,rnv->anv", shear, [each.at(rest) for each in snapshots])
        return tangents

    def _snapshots_of(self, derivative: int | None) -> list[Snapshot]:
        if derivative not in self._snapshots:
            self._snapshots[derivative] = [
                Snapshot(cascade, self.time, derivative) for cascade in self._field.cascades
            ]
        return self._snapshots[derivative]

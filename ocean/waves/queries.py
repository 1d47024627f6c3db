"""Asks a surface about any number of places and times."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ocean.arrays import Floats
from ocean.errors import SceneError
from ocean.scene.fields import MAX_POSITION_M, MAX_TIME_S, checked_numbers
from ocean.threads import in_parallel
from ocean.waves.field import WaveField
from ocean.waves.snapshot import SurfaceSnapshot

_CHUNK_POINTS = 16_384  # Keeps the temporaries in the processor's cache.
_MOST_SUMMED = 3  # For more points than this at one time, an FFT is quicker than summing modes.
_SUMMED_TOGETHER = 32
# `position` passes reach past the limit on a camera's position, out to the horizon.
MAX_QUERY_M = MAX_POSITION_M * 1e6


def answer(
    snapshot_at: Callable[[float], SurfaceSnapshot],
    question: Callable[[SurfaceSnapshot, Floats], Floats],
    x: ArrayLike,
    z: ArrayLike,
    t: ArrayLike,
    answer_shape: tuple[int, ...],
    field: WaveField | None = None,
) -> Floats:
    """What `question` says of each, in the shape that x, z and t broadcast to.

    If the surface is only a `field`, times that have few points need no snapshot of their own.
    """
    xs, zs, times = _broadcast(x, z, t)
    points = np.stack([xs.ravel(), zs.ravel()])
    answers = np.full((xs.size, *answer_shape), np.nan)
    known = np.flatnonzero(~np.isnan(points).any(axis=0))

    def answer_chunk(snapshot: SurfaceSnapshot, chunk: Any) -> None:
        answers[chunk] = question(snapshot, points.take(chunk, axis=1))

    def sum_modes(chunk: Any) -> None:
        assert field
        answer_chunk(SurfaceSnapshot(field, times[chunk]), chunk)

    times = times.ravel()
    if field:
        _, groups, counts = np.unique(times[known], return_inverse=True, return_counts=True)
        is_summed = counts[groups] <= _MOST_SUMMED
        in_parallel(sum_modes, _chunks(known[is_summed], _SUMMED_TOGETHER))
        known = known[~is_summed]
    for time, members in group_by_time(times[known]):
        answering = functools.partial(answer_chunk, snapshot_at(time))
        first, *rest = _chunks(known[members], _CHUNK_POINTS)
        answering(first)  # It makes any tables, which the rest then share.
        in_parallel(answering, rest)
    return answers.reshape(xs.shape + answer_shape)[()]


def _broadcast(x: ArrayLike, z: ArrayLike, t: ArrayLike) -> tuple[Floats, ...]:
    arrays = (
        checked_numbers("x", x, MAX_QUERY_M, "m", allow_nan=True),
        checked_numbers("z", z, MAX_QUERY_M, "m", allow_nan=True),
        checked_numbers("t", t, MAX_TIME_S, "s"),
    )
    try:
        return np.broadcast_arrays(*arrays)
    except ValueError:
        shapes = ", ".join(str(array.shape) for array in arrays)
        raise SceneError(f"x, z and t must broadcast together, not {shapes}") from None


def group_by_time(times: Floats) -> list[tuple[float, Any]]:
    """Return each distinct time, with the indices that have it."""
    order = np.argsort(times, kind="stable")
    distinct, starts = np.unique(times[order], return_index=True)
    return list(zip(distinct.tolist(), np.split(order, starts[1:]), strict=False))


def _chunks(indices: Any, size: int) -> list[Any]:
    return [indices[first : first + size] for first in range(0, len(indices), size)]

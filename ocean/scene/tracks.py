"""The points that an object passes through."""

import itertools
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import ValidationError

from ocean.errors import SceneError
from ocean.formats.chart import Chart
from ocean.formats.tracks import LEAST_INTERVAL_S, TrackLog
from ocean.scene.fields import MAX_POSITION_M, MAX_TIME_S, Point, Table, bearing, number
from ocean.scene.problems import explain

Height = Annotated[float, number(-MAX_POSITION_M, MAX_POSITION_M, "m")]
Tilt = Annotated[float, number(-180, 180, "degrees")]


class Waypoint(Table):
    """Where an object is at a time."""

    time: float = number(-MAX_TIME_S, MAX_TIME_S, "s")
    """Each must be later than the last."""
    position: Point
    """x and z."""
    heading: float | None = bearing(None)
    """Where the bow points. Unless every point has one, it follows the track."""
    attitude: tuple[Height, Tilt, Tilt] | None = None
    """Its height in metres, and its pitch and roll in degrees. With it, the waves do not move the
    object here. The viewer's helm saves these."""


def first_out_of_order(track: Sequence[Waypoint]) -> int | None:
    """The index of a point that is no later than the one before."""
    pairs = enumerate(itertools.pairwise(track), start=1)
    return next((index for index, (a, b) in pairs if b.time - a.time < LEAST_INTERVAL_S), None)


def waypoints_of(
    log: TrackLog, path: Path, chart: Chart | None = None, epoch: float = 0.0
) -> tuple[Waypoint, ...]:
    """Return the points of a track's file, on a scene's map and clock."""
    rows, points = log.points.copy(), []
    rows[:, 0] -= epoch * log.is_dated
    if log.is_geographic and chart:
        rows[:, 1], rows[:, 2], north = chart.to_xz_and_north(log.points[:, 2], log.points[:, 1])
        rows[:, 3] += north
    for line, (time, x, z, heading, *given) in zip(log.lines.tolist(), rows.tolist(), strict=True):
        bearing = None if math.isnan(heading) else math.fmod(heading, 720)  # Some logs count turns.
        attitude = None if math.isnan(sum(given)) else tuple(given)
        try:
            points.append(Waypoint(time=time, position=(x, z), heading=bearing, attitude=attitude))
        except ValidationError as error:
            raise SceneError(f"{path}: line {line}: {explain(error, Waypoint)[0]}") from None
    return tuple(points)

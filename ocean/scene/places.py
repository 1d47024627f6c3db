"""Puts a scene's coasts, tracks and traffic on one map and one clock."""

import datetime
import functools
import logging
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ocean.errors import SceneError
from ocean.formats.chart import Chart
from ocean.formats.fixes import SWAPPED, on_globe
from ocean.formats.tables.dates import date_text
from ocean.formats.tracks import TrackLog
from ocean.memo import remember_few
from ocean.scene.attachments import Contents, ReadingTable, content_of, is_fresh, with_content
from ocean.scene.fields import KeyedError
from ocean.scene.landmarks import Coast
from ocean.scene.objects import SeaObject
from ocean.scene.tracks import Waypoint, waypoints_of

if TYPE_CHECKING:
    from ocean.scene.schema import Scene

_FAR_M = 1e6  # A file this far from the origin can hardly belong to the scene.
_GRACE_S = 3600.0

_log = logging.getLogger("ocean")


class _Source(NamedTuple):
    """A file that says where or when it is."""

    key: tuple[str | int, ...]
    table: ReadingTable
    middle: Chart | None
    span: tuple[float, float] | None

    @property
    def path(self) -> Path:
        return Path(getattr(self.table, str(self.key[-1])))


def _sources(scene: "Scene") -> Iterator[_Source]:
    for index, coast in enumerate(scene.coasts):
        if coast.position == "earth":
            yield _Source(("coasts", index, "file"), coast, content_of(coast).middle, None)
    for index, item in enumerate(scene.objects):
        if isinstance(log := content_of(item).track, TrackLog):
            yield _Source(("objects", index, "track"), item, log.middle, log.span)
    for index, traffic in enumerate(scene.traffic):
        reports = content_of(traffic)
        yield _Source(("traffic", index, "file"), traffic, reports.middle, reports.span)


@remember_few
def chart_of(scene: "Scene") -> Chart | None:
    """Return the scene's map: about `[earth]`'s place, or the middle of its first file with one."""
    latitude, longitude = scene.earth.latitude, scene.earth.longitude
    if latitude is not None and longitude is not None:
        return Chart(latitude, longitude)
    return next((source.middle for source in _sources(scene) if source.middle), None)


def has_placed_files(scene: "Scene") -> bool:
    """Return whether any file's own coordinates or dates place it in the scene."""
    return any(_sources(scene))


def needed_chart(scene: "Scene") -> Chart:
    """Return the scene's map, or raise `SceneError`."""
    if not (chart := chart_of(scene)):
        raise SceneError("the scene is nowhere; give it `earth.latitude` and `earth.longitude`")
    return chart


@remember_few
def epoch_of(scene: "Scene") -> float:
    """Return the Unix time that the scene's time counts from."""
    if scene.sky.utc:
        return datetime.datetime.fromisoformat(f"{scene.sky.utc}Z").timestamp()
    return min((source.span[0] for source in _sources(scene) if source.span), default=0.0)


def track_of(scene: "Scene", item: SeaObject) -> tuple[Waypoint, ...]:
    """Return an object's track, in the scene's metres and seconds."""
    track: TrackLog | tuple[Waypoint, ...] = content_of(item).track
    if isinstance(track, TrackLog):
        return _placed_track(track, Path(str(item.track)), chart_of(scene), epoch_of(scene))
    return track


_placed_track = functools.lru_cache(maxsize=256)(waypoints_of)


def placed_coasts(scene: "Scene") -> tuple[Coast, ...]:
    """Return the coasts, each with a position in metres."""
    return tuple(
        _placed_coast(coast, needed_chart(scene)) if coast.position == "earth" else coast
        for coast in scene.coasts
    )


@functools.lru_cache(maxsize=4)
def _placed_coast(coast: Coast, chart: Chart) -> Coast:
    """Its grid is turned and stretched from the file's projection to the scene's."""
    grid = content_of(coast)
    middle, west, east, north, south = np.column_stack(chart.to_xz(*grid.landmarks.T))
    steps = np.column_stack([east - west, south - north]) / grid.heights.shape[::-1]
    return with_content(coast, replace(grid, steps=steps), position=tuple(middle.tolist()))


def check_places(scene: "Scene", context: Contents) -> None:
    """Refuse files that cannot be on the scene's map or clock. New ones may get a notice."""
    sources, earth = list(_sources(scene)), scene.earth
    placed = [source for source in sources if source.middle]
    if placed and (earth.latitude is None) != (earth.longitude is None):
        raise KeyedError(("earth",), f"needs both latitude and longitude, for {placed[0].path}")
    if scene.sky.utc and not chart_of(scene):
        raise KeyedError(("sky", "utc"), "needs `earth.latitude` and `earth.longitude`")
    if placed and earth.latitude is None and is_fresh(placed[0].table, context):
        _log.warning(
            f"{placed[0].path}: [earth] gives no place, so the origin is this file's middle, "
            f"{placed[0].middle}"
        )
    for source in placed:
        _check_near(source, needed_chart(scene), is_fresh(source.table, context))
    _check_clock(scene, [source for source in sources if source.span], context)
    for index, item in enumerate(scene.objects):
        try:
            track_of(scene, item)
        except SceneError as error:
            raise KeyedError(("objects", index, "track"), str(error)) from None


def _check_near(source: _Source, origin: Chart, is_new: bool) -> None:
    assert source.middle
    places: Any = np.array([origin, source.middle, source.middle[::-1]]).T
    here, there, swapped = on_globe(*places)
    if (away := math.dist(here, there)) < _FAR_M:
        return
    where = f"{source.path}: lies around {source.middle}, and the origin is at {origin}"
    if math.dist(here, swapped) < _FAR_M:
        raise KeyedError(source.key, f"{where}; {SWAPPED}, or else those of [earth] are")
    if is_new:
        _log.warning(f"{where}, over {away // _FAR_M * _FAR_M / 1000:,.0f} km away")


def _check_clock(scene: "Scene", dated: list[_Source], context: Contents) -> None:
    """Files may follow one another, so the time need be within only one of them."""
    spans, epoch = [source.span for source in dated if source.span], epoch_of(scene)

    def is_within(time: float, grace: float) -> bool:
        return any(first - grace <= epoch + time <= last + grace for first, last in spans)

    if not dated or is_within(scene.time, 0):
        return
    first, last = spans[0]
    runs = f"{dated[0].path} runs from {date_text(first)} to {date_text(last)} UTC"
    if not (is_within(0, _GRACE_S) or is_within(scene.time, _GRACE_S)):
        raise KeyedError(("sky", "utc"), f"is {date_text(epoch)}, but {runs}")
    if is_fresh(dated[0].table, context):
        seconds = f"{first - epoch:,.0f} to {last - epoch:,.0f} s"
        _log.warning(f"time: {scene.time:,.0f} s is outside the file: {runs}, which is {seconds}")


@remember_few
def vessel_names(scene: "Scene") -> list[str]:
    """Return the MMSI of each vessel of the traffic. One that is in several files counts once."""
    vessels = (vessel for traffic in scene.traffic for vessel in content_of(traffic).vessels)
    return sorted({vessel.mmsi for vessel in vessels})

"""`Traffic`: the vessels of a scene's AIS files. Each is made only once it is wanted."""

import functools
import math
import zlib
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

import numpy as np

from ocean.arrays import Bools, Floats, Integers, smoothstep
from ocean.bodies.body import Body
from ocean.bodies.looks import Lights, Looks
from ocean.bodies.models import built_in
from ocean.bodies.pose import Pose, absent_where
from ocean.bodies.shape import ResizedShape, Shape, shape_of
from ocean.bodies.state import Floated, Motion
from ocean.bodies.trajectory import TURBULENT_WAKE_LIFE_S, PathSamples
from ocean.bodies.vessel_types import model_and_length
from ocean.bodies.voyage import Voyage
from ocean.environment.wind import WindHistory, wind_history
from ocean.formats.ais.reports import Particulars, Reports, Status
from ocean.formats.chart import Chart
from ocean.memo import remember_few, weakly
from ocean.scene import Scene
from ocean.scene.attachments import content_of
from ocean.scene.objects import BUILT_IN_LABELS
from ocean.scene.places import epoch_of, needed_chart, vessel_names
from ocean.scene.schema import own_count
from ocean.waves.sea_states import SeaStates, sea_states

_VARIANTS = 2  # Of each model. Every one more is another mesh to build and to draw.
_SAILING_SPEEDS = (0.8, 1.6)  # m/s. A yacht's sails fill between these.
_LEAST_SAILING_WIND = 2.0  # m/s
_SPELL_S = 10.0  # Vessels are sorted into near and far once in this time.
_EASING_S = 2.0  # A curve feels a move this long before and after.
_KEPT_VESSELS = 1024
_STRAY_LEGS = 0.3  # A curve strays from its chord by up to this share of that.


class Whereabouts(NamedTuple):
    """Circles that hold some vessels for a spell. Each array has a row for each."""

    indices: Integers
    places: Floats
    radii: Floats
    """Of the circles, in metres."""
    lengths: Floats
    wakes: Floats
    """How far each has sailed in the life of a wake, at most."""
    firsts: Floats
    lasts: Floats

    def exist_at(self, time: float) -> Bools:
        """Return which have appeared by a time, and not yet left."""
        exist: Bools = (self.firsts <= time) & (time <= self.lasts)
        return exist


class Fleet:
    """The fixes of all the vessels, on a scene's map and clock."""

    def __init__(
        self, files: tuple[Reports, ...], names: tuple[str, ...], chart: Chart, epoch: float
    ):
        by_name = {vessel.mmsi: vessel for reports in files for vessel in reports.vessels}
        self.vessels, self._chart = [by_name[name] for name in names], chart
        ranks = {name: rank for rank, name in enumerate(names)}
        owners = np.concatenate(
            [
                np.array([ranks[v.mmsi] for v in each.vessels], np.int32)[each.owners]
                for each in files
            ]
        )
        columns = ("times", "latitudes", "longitudes", "headings", "statuses", "are_stopped")
        times, *rest = (np.concatenate([getattr(each, name) for each in files]) for name in columns)
        self._start, self._span = times.min() - epoch, float(np.ptp(times)) + 1
        # One sorted key finds every vessel's fix at a time, in one search.
        self._keys, order = np.unique(
            owners * self._span + (times - times.min()), return_index=True
        )
        self._times = times[order] - epoch
        self._latitudes, self._longitudes, self._headings = (each[order] for each in rest[:3])
        self._statuses, self._are_stopped = (each[order] for each in rest[3:])
        self._starts = np.searchsorted(owners[order], np.arange(len(names) + 1))
        self._lengths = np.array([model_and_length(vessel)[1] for vessel in self.vessels])
        self.voyage = functools.lru_cache(maxsize=_KEPT_VESSELS)(weakly(self._voyage))
        self._spell = functools.lru_cache(maxsize=2)(weakly(self._whereabouts))

    def whereabouts(self, time: float) -> Whereabouts:
        """Return the vessels that exist at about a time."""
        return self._spell(math.floor(time / _SPELL_S))

    def status(self, index: int, time: float) -> int:
        """Return the navigational status that a vessel last gave."""
        return int(self._statuses[self._fixes_before(np.array([index]), time)[0]])

    def _fixes_before(self, indices: Integers, time: float) -> Integers:
        keys = indices * self._span + min(max(time - self._start, 0), self._span - 1)
        found = np.searchsorted(self._keys, keys, side="right") - 1
        fixes: Integers = found.clip(self._starts[indices], self._starts[indices + 1] - 1)
        return fixes

    def _places(self, fixes: Integers | slice) -> Floats:
        return np.column_stack(self._chart.to_xz(self._latitudes[fixes], self._longitudes[fixes]))

    def _whereabouts(self, spell: int) -> Whereabouts:
        firsts, lasts = self._times[self._starts[:-1]], self._times[self._starts[1:] - 1]
        start, end = spell * _SPELL_S, (spell + 1) * _SPELL_S
        there = np.flatnonzero((firsts <= end) & (lasts >= start))
        before = self._fixes_before(there, start)
        after = np.minimum(self._fixes_before(there, end) + 1, self._starts[there + 1] - 1)
        past = self._fixes_before(there, start - TURBULENT_WAKE_LIFE_S)
        since, until, earlier = (self._places(each) for each in (before, after, past))
        legs, wakes = (np.linalg.norm(until - each, axis=1) for each in (since, earlier))
        radii = (0.5 + _STRAY_LEGS) * legs + self._lengths[there]
        sizes = self._lengths[there], wakes, firsts[there], lasts[there]
        return Whereabouts(there, (since + until) / 2, radii, *sizes)

    def _voyage(self, index: int) -> Voyage:
        own = slice(*self._starts[index : index + 2])
        x, z, north = self._chart.to_xz_and_north(self._latitudes[own], self._longitudes[own])
        headings = np.radians(self._headings[own] + north)
        fixes = self._times[own], np.column_stack([x, z]), headings, self._are_stopped[own]
        return Voyage(*fixes, self.vessels[index].antenna)


@dataclass(eq=False, kw_only=True)
class TrafficBody(Body):
    """Its `looks` are those that it has at anchor."""

    trajectory: Voyage
    fleet: Fleet
    index: int
    _at_rest: tuple[float, Any] = (math.nan, None)

    def looks_at(self, time: float) -> Looks:
        if self.trajectory.is_moored(time):
            is_berthed = self.fleet.status(self.index, time) == Status.MOORED
            return self.looks._replace(lights=Lights.AT_A_BERTH) if is_berthed else self.looks
        if self.has_sails and (wind := self.wind.at(time)).speed > _LEAST_SAILING_WIND:
            progress = self.trajectory.at(np.array([time]))
            if self._sail_share(progress)[0] > 0.5:
                is_to_port = math.sin(math.radians(wind.direction) - progress.headings[0]) < 0
                shape = _shape_of(self.fleet.vessels[self.index], True, is_to_port)
                return self.looks._replace(shape=shape, lights=Lights.UNDER_SAIL)
        return self.looks._replace(lights=Lights.UNDER_POWER)

    def becalmed(self, time: float) -> Floated:
        """Return it as on a still sea. That is worked out once for a spell at rest."""
        since, until = self.trajectory.rest_around(time)
        if not since + TURBULENT_WAKE_LIFE_S + _EASING_S < time < until - _EASING_S:
            return Motion(self, time, None).becalmed()
        if self._at_rest[0] != until:
            self._at_rest = until, Motion(self, time, None).becalmed()
        return cast(Floated, self._at_rest[1])

    def moving_pose(self, times: Floats) -> Pose:
        is_absent = (times < self.trajectory.first) | (times > self.trajectory.last)
        return absent_where(is_absent, super().moving_pose(times))

    def _sail_share(self, progress: PathSamples) -> Floats:
        return smoothstep(*_SAILING_SPEEDS, progress.speeds)


class Traffic:
    """A fleet in one sea. Its vessels' instances follow the scene's `own_count` names."""

    def __init__(self, fleet: Fleet, sea: SeaStates, wind: WindHistory, own_count: int) -> None:
        self.fleet, self.own_count, self._sea, self._wind = fleet, own_count, sea, wind
        self.body = functools.lru_cache(maxsize=_KEPT_VESSELS)(weakly(self._body))

    def _body(self, index: int) -> TrafficBody:
        vessel = self.fleet.vessels[index]
        model, _ = model_and_length(vessel)
        paints = built_in(model, _variant(vessel), model_and_length(vessel)[1]).paints
        paint = paints[zlib.crc32(vessel.mmsi.encode()) // _VARIANTS % len(paints)]
        naming = self.own_count + index + 1, vessel.mmsi, BUILT_IN_LABELS[model]
        looks = Looks(_shape_of(vessel, False, True), paint, *naming, Lights.AT_ANCHOR)
        return TrafficBody(
            looks._replace(vessel_name=vessel.name or None),
            sea=self._sea,
            wind=self._wind,
            has_sails=model == "yacht",
            trajectory=self.fleet.voyage(index),
            fleet=self.fleet,
            index=index,
        )


def _variant(vessel: Particulars) -> int:
    return 1 + zlib.crc32(vessel.mmsi.encode()) % _VARIANTS


def _shape_of(vessel: Particulars, has_sails: bool, is_wind_to_port: bool) -> Shape:
    model, length = model_and_length(vessel)
    design = built_in(model, _variant(vessel), length, has_sails, is_wind_to_port).design
    # Its origin stays where it is while its sails go up and down.
    return _resized(shape_of(replace(design, keeps_origin=model == "yacht")), length, vessel.beam)


_resized = functools.lru_cache(maxsize=_KEPT_VESSELS)(ResizedShape)
_fleet = functools.lru_cache(maxsize=1)(Fleet)
_traffic = functools.lru_cache(maxsize=2)(Traffic)


@remember_few
def traffic_of(scene: Scene) -> Traffic:
    """Return a scene's traffic. Scenes that differ only in other things share it."""
    files, names = tuple(map(content_of, scene.traffic)), tuple(vessel_names(scene))
    fleet = _fleet(files, names, needed_chart(scene), epoch_of(scene))
    return _traffic(fleet, sea_states(scene), wind_history(scene), own_count(scene))

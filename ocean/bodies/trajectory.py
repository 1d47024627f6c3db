"""Where an object would be on a still sea: on a line, a curve through a track, or a recording."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from ocean.arrays import Bools, Floats
from ocean.bodies.pose import Span
from ocean.bodies.track_fit import moored_legs, runs_in, tangents
from ocean.environment.wind import WindHistory
from ocean.scene.tracks import Waypoint

_LEAST_SPEED = 1e-6  # m/s. Any slower, it keeps its heading.
_TURNING_S = 20.0  # A moored object takes this long to come round before it leaves.
_EASING_S = 3.0  # Speed is felt over this long, so that no pose jumps where a track starts or ends.
_EASING = np.array([-1.0, 0.0, 1.0]) * _EASING_S / 2

TURBULENT_WAKE_LIFE_S = 300.0
PAST_AGES_S = TURBULENT_WAKE_LIFE_S * np.linspace(1, 0, 41)[:-1] ** 2
_SPEED_OVER_S = 0.25
_FASTEST = 100.0  # m/s. Any quicker, it was put down somewhere else and did not sail there.


@dataclass(frozen=True)
class PathSamples:
    """Each has a row for each time."""

    places: Floats  # (N, 2)
    headings: Floats  # rad
    velocities: Floats  # (N, 2)
    turn_rates: Floats  # rad/s, positive to starboard

    @property
    def speeds(self) -> Floats:
        """Over the ground, in m/s."""
        speeds: Floats = np.hypot(*self.velocities.T)
        return speeds


class Trajectory(Protocol):
    """A function of time alone."""

    spans: tuple[Span, ...]

    def at(self, times: Floats) -> PathSamples:
        """For times of shape (N,)."""


class Straight:
    """A trajectory that has always held its heading and its speed."""

    spans: tuple[Span, ...] = ()

    def __init__(self, position: Any, start: Any, heading: Any, speed: Any) -> None:
        self._given = position, start, heading, speed
        self._position, self.start, self._heading = np.array(position), start, np.radians(heading)
        self.velocity = (speed * np.array([np.sin(self._heading), -np.cos(self._heading)])).T

    @staticmethod
    def together(courses: Sequence[Any]) -> "Straight":
        """Return several as one, whose values are arrays. It is sampled at one time for each."""
        columns = zip(*(each._given for each in courses), strict=True)
        return Straight(*(np.array(column, float) for column in columns))

    def at(self, times: Floats) -> PathSamples:
        places, zeros = self._position + (times - self.start)[:, None] * self.velocity, 0 * times
        return PathSamples(places, self._heading + zeros, self.velocity + zeros[:, None], zeros)


class Adrift:
    """Another trajectory, which the current carries and the wind blows from the time `start`."""

    spans: tuple[Span, ...] = ()

    def __init__(
        self, own: Trajectory, start: float, current: Floats, wind: WindHistory, leeway: float
    ) -> None:
        """The `leeway` is the share of the wind's speed that it drifts at."""
        self._own, self._start, self._current = own, start, current
        self._wind, self._leeway = wind, leeway

    def at(self, times: Floats) -> PathSamples:
        own, wind = self._own.at(times), self._wind
        carried = np.outer(times - self._start, self._current)
        places = own.places + carried + self._leeway * (wind.run(times) - wind.run(self._start))
        velocities = own.velocities + self._current + self._leeway * wind.velocities(times)
        return PathSamples(places, own.headings, velocities, own.turn_rates)


class Curve:
    """A cubic Hermite spline through points in time. It lies at rest before and after them."""

    def __init__(self, times: Floats, places: Floats, headings: Floats | None) -> None:
        """With no `headings`, in radians, the bow follows the curve."""
        self._times, self._follows = times, headings is None
        self.spans: tuple[Span, ...] = ((times[0], times[-1]),)
        is_still = (
            moored_legs(times, places) if headings is None else np.diff(places @ (1, 1j)) == 0
        )
        self._is_moored = is_still
        rates = tangents(times, places, is_still)
        if headings is None:
            self._held = _moored_headings(times, places, rates, self._is_moored)
        turns = np.unwrap(0 * times if headings is None else headings)[:, None]
        self._values = np.hstack([places, turns])
        self._rates = np.hstack([rates, tangents(times, turns, np.diff(turns[:, 0]) == 0)])

    @staticmethod
    def through(track: Sequence[Waypoint]) -> "Curve":
        """For a track of two points or more."""
        given = [point.heading for point in track if point.heading is not None]
        times, places = (np.array([getattr(p, key) for p in track]) for key in ("time", "position"))
        return Curve(times, places, np.radians(given) if len(given) == len(track) else None)

    def at(self, times: Floats) -> PathSamples:
        around = self._values_at((times + _EASING[:, None]).ravel()).reshape(3, len(times), 3)
        before, now, after = around
        turned = (after[:, 2] - before[:, 2] + np.pi) % (2 * np.pi) - np.pi
        velocities = (after - before)[:, :2] / _EASING_S
        return PathSamples(now[:, :2], now[:, 2], velocities, turned / _EASING_S)

    def _values_at(self, times: Floats) -> Floats:
        index = np.clip(np.searchsorted(self._times, times) - 1, 0, len(self._times) - 2)
        spans = (self._times[index + 1] - self._times[index])[:, None]
        along = np.clip((times - self._times[index])[:, None] / spans, 0, 1)
        first, chord = self._values[index], self._values[index + 1] - self._values[index]
        start, end = (self._rates[index + each] * spans - chord for each in (0, 1))
        values: Floats = (
            first + along * chord + along * (1 - along) * (start - along * (start + end))
        )
        if self._follows:
            slope = chord + start * (1 - along) * (1 - 3 * along) + end * along * (3 * along - 2)
            is_moving = np.hypot(slope[:, 0], slope[:, 1]) > _LEAST_SPEED * spans[:, 0]
            is_moving &= ~self._is_moored[index]
            values[:, 2] = np.where(is_moving, _bearings(slope), np.interp(times, *self._held))
        return values


def _bearings(ways: Floats) -> Floats:
    bearings: Floats = np.arctan2(ways[:, 0], 0.0 - ways[:, 1])
    return bearings


def _moored_headings(times: Floats, places: Floats, rates: Floats, is_moored: Bools) -> Floats:
    """(2, N): times and headings that serve wherever the curve itself points nowhere.

    A moored object lies as it arrived, and turns to its next trajectory just before it leaves.
    """
    chords, spans = np.diff(places, axis=0), np.diff(times)[:, None]
    # A cubic that starts or ends at rest points along its second derivative there.
    is_moving = np.linalg.norm(rates, axis=1, keepdims=True) > 0
    leaving = _bearings(np.where(is_moving[:-1], rates[:-1], 3 * chords - rates[1:] * spans))
    arriving = _bearings(np.where(is_moving[1:], rates[1:], 3 * chords - rates[:-1] * spans))
    knots = [(times[0], leaving[0])] * (not is_moored[0])
    knots += [(times[-1], arriving[-1])] * (not is_moored[-1])
    knots += [(times[i + 1], arriving[i]) for i in np.flatnonzero(~is_moored[:-1])]
    for first, last in runs_in(is_moored):
        if last < len(chords):
            knots.append((times[last], leaving[last]))
        if first and (last == len(chords) or times[last] - times[first] > _TURNING_S):
            knots.append((times[last] - _TURNING_S * (last < len(chords)), arriving[first - 1]))
    moments, headings = np.transpose(sorted(knots) or [(times[0], 0.0)])
    return np.array([moments, np.unwrap(headings)])


class RecordedTrajectory:
    """The poses that a program gave at rising times, kept for as long as they leave a wake."""

    spans: tuple[Span, ...] = ()

    def __init__(self) -> None:
        self._log = np.empty((0, 7))  # Times and states.

    @staticmethod
    def after(earlier: Trajectory, time: float) -> "RecordedTrajectory":
        """Return one that has come along another up to just before a time, and so has its wake."""
        recorded, times = RecordedTrajectory(), time - PAST_AGES_S
        path = earlier.at(times)
        recorded._log = np.zeros((len(times), 7))
        recorded._log[:, [0, 1, 3, 4]] = np.column_stack(
            [times, path.places, np.unwrap(path.headings)]
        )
        return recorded

    def is_later_than(self, time: float) -> bool:
        """Whether going to that time is a jump back, which forgets it."""
        return bool((self._log[-1:, 0] > time).any())

    def record(self, time: float, state: Floats) -> None:
        """Log a state, in place of any for the same time."""
        kept = self._log[
            (self._log[:, 0] < time) & (self._log[:, 0] >= time - TURBULENT_WAKE_LIFE_S)
        ]
        if len(kept) and math.dist(kept[-1, 1:4], state[:3]) > _FASTEST * (time - kept[-1, 0]):
            kept = kept[:0]
        self._log = np.vstack([kept, [time, *state]])
        self._log[-2:, 4:] = np.unwrap(self._log[-2:, 4:], axis=0)

    def at(self, times: Floats) -> PathSamples:
        """Sample the log. Before its first entry the body lay still."""
        now, before = self._values(times), self._values(times - _SPEED_OVER_S)
        rates = (now - before) / _SPEED_OVER_S
        return PathSamples(now[:, :2], now[:, 2], rates[:, :2], rates[:, 2])

    def carried_on(self, offsets: Floats) -> Floats:
        """(N, 6): its states that many seconds from the last, were it to keep its last rates."""
        change = self._log[-1] - self._log[-2:][0]
        states: Floats = self._log[-1, 1:] + np.outer(offsets, change[1:] / (change[0] or 1))
        return states

    def _values(self, times: Floats) -> Floats:
        logged, *columns = self._log[:, [0, 1, 3, 4]].T
        return np.column_stack([np.interp(times, logged, column) for column in columns])

"""Where an object would be on a still sea: a straight course, or a curve through a track."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.pose import Span
from ocean.scene.tracks import Waypoint

_LEAST_SPEED = 1e-6  # m/s. Any slower, it keeps its heading.
_EASING_S = 3.0  # Speed is felt over this long, so that no pose jumps where a track starts or ends.
_EASING = np.array([-1.0, 0.0, 1.0]) * _EASING_S / 2


@dataclass(frozen=True)
class Progress:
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


class Course(Protocol):
    """A function of time alone."""

    spans: tuple[Span, ...]

    def at(self, times: Floats) -> Progress:
        """For times of shape (N,)."""


class Straight:
    """It has always held its heading and its speed."""

    spans: tuple[Span, ...] = ()

    def __init__(
        self, position: Sequence[float], start: float, heading: float, speed: float
    ) -> None:
        self._position, self._start, self._heading = np.array(position), start, np.radians(heading)
        self.speed = abs(speed)
        self._velocity = speed * np.array([np.sin(self._heading), -np.cos(self._heading)])

    def at(self, times: Floats) -> Progress:
        places, zeros = self._position + (times - self._start)[:, None] * self._velocity, 0 * times
        return Progress(places, self._heading + zeros, self._velocity + zeros[:, None], zeros)


class Curve:
    """A cubic Hermite spline through points in time. It lies at rest before and after them."""

    def __init__(self, times: Floats, places: Floats, headings: Floats | None) -> None:
        """With no `headings`, in radians, the bow follows the curve."""
        self._times, self._follows = times, headings is None
        self.spans: tuple[Span, ...] = ((times[0], times[-1]),)
        rates = _tangents(times, places)
        if headings is None:
            headings = _held_headings(rates, np.diff(places, axis=0))
        headings = np.unwrap(headings)
        self._values = np.column_stack([places, headings])
        self._rates = np.column_stack([rates, _tangents(times, headings[:, None])])

    @staticmethod
    def through(track: Sequence[Waypoint]) -> "Curve":
        """For a track of two points or more."""
        given = [point.heading for point in track if point.heading is not None]
        times, places = (np.array([getattr(p, key) for p in track]) for key in ("time", "position"))
        return Curve(times, places, np.radians(given) if len(given) == len(track) else None)

    def at(self, times: Floats) -> Progress:
        around = self._values_at((times + _EASING[:, None]).ravel()).reshape(3, len(times), 3)
        before, now, after = around
        turned = (after[:, 2] - before[:, 2] + np.pi) % (2 * np.pi) - np.pi
        velocities = (after - before)[:, :2] / _EASING_S
        return Progress(now[:, :2], now[:, 2], velocities, turned / _EASING_S)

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
            values[is_moving, 2] = np.arctan2(slope[is_moving, 0], -slope[is_moving, 1])
        return values


def _tangents(times: Floats, values: Floats) -> Floats:
    """Of a parabola through each point and its neighbours, and none where it lies still."""
    order: Literal[1, 2] = 2 if len(times) > 2 else 1
    rates: Floats = np.gradient(values, times - times[0], axis=0, edge_order=order)
    is_still = ~np.diff(values, axis=0).any(axis=1)
    rates[np.append(is_still, False) | np.append(False, is_still)] = 0
    return rates


def _held_headings(rates: Floats, chords: Floats) -> Floats:
    """At each point: along the curve, or as it last was where the object lies still."""
    arriving = np.vstack([chords[:1], chords])
    ways = np.where(rates.any(axis=1, keepdims=True), rates, arriving)
    moving = np.flatnonzero(ways.any(axis=1))
    if len(moving):
        ways = ways[moving[np.maximum(np.searchsorted(moving, range(len(ways)), "right") - 1, 0)]]
    headings: Floats = np.arctan2(ways[:, 0], 0.0 - ways[:, 1])
    return headings

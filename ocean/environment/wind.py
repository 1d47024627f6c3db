"""The wind over a scene, and the roughness that it gives the water."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ocean.arrays import Floats, Times
from ocean.constants import GRAVITY
from ocean.memo import remember_few, weakly
from ocean.scene import Scene
from ocean.scene.changes import changes_of, eased
from ocean.scene.layers import BeaufortLayer, WaveLayer, WindLayer
from ocean.scene.schema import Wind
from ocean.waves.beaufort import wind_speed
from ocean.waves.field import WaveField, sort_layers
from ocean.waves.physics import towards
from ocean.waves.spectra import DEVELOPED_HEIGHT

# Waves with no wind layer may be swell from afar, so the breeze is less than would raise them.
_BREEZE_SHARE = 0.6
_STRONGEST_BREEZE = 7.0  # m/s
# Below this, ripples die away and the water turns to a mirror.
_RIPPLING_SPEED = 2.0  # m/s
# However steep the modelled waves are, this share of the wind's slopes is finer than they.
_LEAST_FINE_SHARE = 0.1
_SAMPLES_A_CHANGE = 64


@dataclass(frozen=True)
class Breeze:
    """A wind's speed in m/s at 10 m, and the bearing that it comes from."""

    speed: float
    direction: float


Rate = Callable[[Floats, Floats], Floats]
"""Gives (N, ...) rates, from the wind's N speeds and the (N, 2) ways that it blows."""


def velocity(speeds: Floats, ways: Floats) -> Floats:
    """The `Rate` at which the air moves."""
    return speeds[:, None] * ways


class WindHistory:
    """The wind at some rising times. It eases between them, and holds beyond them."""

    def __init__(self, times: tuple[float, ...], breezes: tuple[Breeze, ...]) -> None:
        self.breezes, self._times = breezes, np.array(times)
        self.is_changing = len(set(breezes)) > 1
        self.strongest = max(breezes, key=lambda breeze: breeze.speed)
        """What patterns are laid along. One that turned with the wind would race, far out."""
        self._speeds = np.array([breeze.speed for breeze in breezes])
        self._directions = np.unwrap([breeze.direction for breeze in breezes], period=360)
        self._table = functools.lru_cache(maxsize=8)(weakly(self._tabulated))

    def at(self, time: float) -> Breeze:
        """Return the wind at a time."""
        if not self.is_changing:
            return self.strongest
        return Breeze(*(float(each[0]) for each in self._sampled(np.array([time]))))

    def velocities(self, times: Floats) -> Floats:
        """(N, 2): the air's, east and south in m/s."""
        return self._rates(velocity, times)

    def velocity_at(self, time: float) -> Floats:
        """The same at one time."""
        wind = self.at(time)
        return -wind.speed * towards(wind.direction)

    def run(self, times: Times, rate: Rate = velocity) -> Floats:
        """Return the integral of a rate from time 0. By default it is how far the air has gone."""
        knots, totals, rates = self._table(rate)
        if not self.is_changing:
            return np.asarray(np.multiply.outer(times, rates[0]))
        at = np.append(times, 0.0)
        index = (np.searchsorted(knots, at) - 1).clip(0, len(knots) - 1)
        mean = (rates[index] + self._rates(rate, at)) / 2
        runs = totals[index] + (mean.T * (at - knots[index])).T
        since: Floats = (runs[:-1] - runs[-1]).reshape(np.shape(times) + rates.shape[1:])
        return since

    def _sampled(self, times: Floats) -> tuple[Floats, Floats]:
        indices = np.arange(len(self._times))
        share, whole = np.modf(np.interp(times, self._times, indices))
        place = whole + eased(share)
        return np.interp(place, indices, self._speeds), np.interp(place, indices, self._directions)

    def _rates(self, rate: Rate, times: Floats) -> Floats:
        speeds, directions = self._sampled(times)
        bearings = np.radians(directions)
        return rate(speeds, np.column_stack([-np.sin(bearings), np.cos(bearings)]))

    def _tabulated(self, rate: Rate) -> tuple[Floats, Floats, Floats]:
        """Return times, the integral up to each by the trapezoidal rule, and the rates."""
        count = len(self._times)
        places = np.linspace(0, count - 1, _SAMPLES_A_CHANGE * (count - 1) + 1)
        knots = (
            np.interp(places, np.arange(count), self._times) if self.is_changing else np.zeros(1)
        )
        rates = self._rates(rate, knots)
        steps = ((rates[1:] + rates[:-1]).T * np.diff(knots) / 2).T
        return knots, np.concatenate([0 * rates[:1], steps.cumsum(axis=0)]), rates


@remember_few
def wind_history(scene: Scene) -> WindHistory:
    """Return a scene's wind through time. Scenes that have the same wind share it."""
    changes, depth = changes_of(scene), scene.water.depth or math.inf
    breezes = tuple(_breeze(state.wind, state.waves, depth) for state in changes.states)
    return _shared(changes.times, breezes)


_shared = functools.lru_cache(maxsize=4)(WindHistory)


@remember_few
def scene_wind(scene: Scene) -> Breeze:
    """`[wind]`, with whatever it leaves out taken from the waves. Keyframes do not count."""
    return _breeze(scene.wind, scene.waves, scene.water.depth or math.inf)


def _breeze(wind: Wind, layers: tuple[WaveLayer, ...], depth: float) -> Breeze:
    if wind.speed is not None and wind.direction is not None:
        return Breeze(wind.speed, wind.direction)
    implied = _implied_wind(layers, depth)
    return Breeze(
        implied.speed if wind.speed is None else wind.speed,
        implied.direction if wind.direction is None else wind.direction,
    )


def _implied_wind(layers: tuple[WaveLayer, ...], depth: float) -> Breeze:
    winds = [
        Breeze(layer.speed if isinstance(layer, WindLayer) else wind_speed(layer), layer.direction)
        for layer in layers
        if isinstance(layer, WindLayer | BeaufortLayer)
    ]
    if winds:
        return max(winds, key=lambda wind: wind.speed)
    waves = sort_layers(layers, depth)
    raising = math.sqrt(waves.significant_height * GRAVITY / DEVELOPED_HEIGHT)
    return Breeze(min(_BREEZE_SHARE * raising, _STRONGEST_BREEZE), waves.direction)


def fine_slope_covariance(wind: Breeze, field: WaveField) -> Floats:
    """The 2 × 2 slope covariance of the ripples that are too small for any cascade.

    With the cascades' own it adds up to what Cox and Munk (1954) measured in sun glitter.
    """
    axes = np.array([towards(wind.direction), towards(wind.direction + 90)])
    rippled = min(wind.speed / _RIPPLING_SPEED, 1.0) ** 2
    measured = rippled * np.array([0.00316 * wind.speed, 0.003 + 0.00192 * wind.speed])
    modelled = np.diag(axes @ field.random_slope_covariance @ axes.T)
    fine = np.maximum(measured - modelled, _LEAST_FINE_SHARE * measured)
    covariance: Floats = axes.T @ np.diag(fine) @ axes
    return covariance

"""A scene's wave layers as trains, cascades and formulas, which both CPU and GPU evaluate."""

import cmath
import functools
import logging
import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats, Times
from ocean.scene import Scene
from ocean.scene.attachments import content_of
from ocean.scene.formula import parse_formula
from ocean.scene.layers import (
    DEFAULT_DIRECTION,
    BeaufortLayer,
    FormulaLayer,
    GerstnerLayer,
    JonswapLayer,
    MeasuredLayer,
    SinCosLayer,
    WaveLayer,
    WindLayer,
)
from ocean.waves.beaufort import sea_state
from ocean.waves.cascades import (
    LOOP_SECONDS,
    Cascade,
    Spectrum,
    build_cascades,
    least_tile_size,
)
from ocean.waves.coast.swells import Swell, strongest_swells
from ocean.waves.formula import Formula
from ocean.waves.measured import MeasuredSpectrum
from ocean.waves.physics import towards
from ocean.waves.spectra import JonswapSpectrum
from ocean.waves.splines import SPLINE_GAIN
from ocean.waves.trains import Train, gerstner_train, sincos_trains

# A random sea passes this many deviations at three points in ten million.
_REACH_DEVIATIONS = 5.0
# Below these a layer is too faint to see, and would only stretch the tiles to fit it.
_FAINTEST_WIND = 0.3  # m/s
_FAINTEST_HEIGHT_M = 1e-6

_log = logging.getLogger("ocean")


@dataclass(frozen=True, eq=False)
class WaveField:
    """All the waves of a scene."""

    trains: tuple[Train, ...]
    cascades: tuple[Cascade, ...]
    formulas: tuple[Formula, ...]
    direction: float
    """Where the highest waves come from."""
    current: tuple[float, float] = (0.0, 0.0)
    """East and south in m/s. It carries all of them."""
    refracts_as: "WaveField | None" = None
    """The waves whose periods and directions the surf keeps, while a sea changes."""

    def upstream(self, rest: Floats, time: Times) -> Floats:
        """Return where the water at rest positions of shape (..., 2) was at time 0."""
        return rest - np.multiply.outer(time, self.current) if any(self.current) else rest

    @functools.cached_property
    def significant_height(self) -> float:
        """Four standard deviations of the height, in metres."""
        return math.hypot(*self.part_heights)

    @functools.cached_property
    def part_heights(self) -> list[float]:
        """The significant height of each formula, then of each train, then of each cascade."""
        heights = [formula.significant_height for formula in self.formulas]
        heights += [train.significant_height for train in self.trains]
        return heights + [cascade.significant_height for cascade in self.cascades]

    @functools.cached_property
    def swells(self) -> tuple[Swell, ...]:
        """The parts that refract and break toward a shore."""
        if not (other := self.refracts_as):
            parts: list[Train | Cascade] = [*self.trains, *self.cascades]
            return strongest_swells(dict(enumerate(parts, len(self.formulas))))
        ratios = np.divide(self.part_heights, np.maximum(other.part_heights, _FAINTEST_HEIGHT_M))
        return tuple(replace(each, height=each.height * ratios[each.part]) for each in other.swells)

    @functools.cached_property
    def vertical_reach(self) -> float:
        """How far the surface can get from the still level, in metres."""
        variance = sum(cascade.variances.sum() for cascade in self.cascades)
        regular = sum(train.amplitude for train in self.trains)
        regular += sum(formula.reach for formula in self.formulas)
        return regular + _REACH_DEVIATIONS * math.sqrt(variance)

    @functools.cached_property
    def horizontal_reach(self) -> float:
        """How far a point can get from its rest position sideways, in metres."""
        variance = sum(np.sum(each.variances * each.choppiness**2) for each in self.cascades)
        regular = sum(train.orbit for train in self.trains)
        return regular + _REACH_DEVIATIONS * math.sqrt(variance)

    @functools.cached_property
    def random_slope_covariance(self) -> Floats:
        """The 2 × 2 covariance of the cascades' slope."""
        return sum((cascade.slope_covariance for cascade in self.cascades), np.zeros((2, 2)))


@functools.lru_cache(maxsize=2)
def change_over(field: WaveField, seconds: float) -> WaveField:
    """Return waves whose displacement is how far this field's trains and cascades move by then.

    The difference of two sine waves is a third, so it takes one FFT, and loses no precision.
    """
    trains, cascades = [], []
    for train in field.trains:
        size, turn = cmath.polar(cmath.exp(-1j * train.omega * seconds) - 1)
        amplitude, orbit = size * train.amplitude, size * train.orbit
        trains.append(replace(train, amplitude=amplitude, orbit=orbit, phase=train.phase + turn))
    for cascade in field.cascades:
        factors = np.expm1(-1j * cascade.loop_cycles * (math.tau * seconds / LOOP_SECONDS))
        factors /= np.sqrt(
            SPLINE_GAIN
        )  # It is read linearly, which blurs half as much as a spline.
        cascades.append(replace(cascade, amplitudes=cascade.amplitudes * factors))
    return WaveField(tuple(trains), tuple(cascades), (), field.direction, field.current)


class Basin(NamedTuple):
    """All that waves depend on, besides their layers."""

    depth: float
    seed: int
    tile_size: float | None
    current: tuple[float, float]

    @staticmethod
    def of(scene: Scene) -> "Basin":
        """Return a scene's."""
        east, south = (scene.current.speed * towards(scene.current.toward) + 0.0).tolist()
        return Basin(
            scene.water.depth or math.inf, scene.seed, scene.water.tile_size, (east, south)
        )


def build_field(layers: tuple[WaveLayer, ...], basin: Basin) -> WaveField:
    """Return the waves of some layers."""
    (trains, spectra, formulas, direction), size = sort_layers(layers, basin.depth), basin.tile_size
    peak = min((each.peak for each in spectra), default=None)
    if peak and size and size < (least := least_tile_size(peak, basin.depth)):
        _log.warning(
            f"water.tile_size: {size:g} m is too small for this sea's longest waves, which "
            f"will be wrong; make it at least {math.ceil(least)} m, or leave it out"
        )
    cascades = build_cascades(spectra, basin.seed, size)
    return WaveField(tuple(trains), cascades, tuple(formulas), direction, basin.current)


class SortedLayers(NamedTuple):
    """Layers by their kind, and where the highest waves come from."""

    trains: list[Train]
    spectra: list[Spectrum]
    formulas: list[Formula]
    direction: float

    @property
    def significant_height(self) -> float:
        """Of them all, in metres."""
        random = 4 * math.sqrt(sum(each.variance_below(math.inf) for each in self.spectra))
        regular: list[Train | Formula] = [*self.trains, *self.formulas]
        return math.hypot(random, *(each.significant_height for each in regular))


@functools.lru_cache(maxsize=4)
def sort_layers(layers: tuple[WaveLayer, ...], depth: float) -> SortedLayers:
    """Work out each layer, short of its modes."""
    trains: list[Train] = []
    spectra: list[Spectrum] = []
    formulas: list[Formula] = []
    directions = {0.0: DEFAULT_DIRECTION}  # By the height of the waves that come from there.
    for layer in (sea_state(each) if isinstance(each, BeaufortLayer) else each for each in layers):
        match layer:
            case SinCosLayer():
                trains += sincos_trains(layer)
            case GerstnerLayer():
                trains.append(gerstner_train(layer, depth))
                directions[2 * layer.amplitude] = layer.direction
            case JonswapLayer() if layer.hs >= _FAINTEST_HEIGHT_M:
                spectra.append(JonswapSpectrum.of_sea_state(layer, depth))
                directions[layer.hs] = layer.direction
            case WindLayer() if layer.speed >= _FAINTEST_WIND:
                spectra.append(JonswapSpectrum.of_wind(layer, depth))
            case MeasuredLayer() if (record := content_of(layer)).variance > _FAINTEST_HEIGHT_M**2:
                spectra.append(measured := MeasuredSpectrum(layer, record, depth))
                directions[4 * math.sqrt(record.variance)] = measured.direction
            case FormulaLayer():
                formulas.append(Formula(parse_formula(layer.height)))
    return SortedLayers(trains, spectra, formulas, directions[max(directions)])

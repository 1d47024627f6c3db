"""`SeaStates`: a scene's waves through time.

A sea that changes is worked out in full at some times, its knots. They share their tiles and their
phases, so between two knots each wave only grows or dies, and the sea is a blend of the two.
"""

import bisect
import functools
import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ocean.arrays import Floats, Integers
from ocean.formats.spectra.record import RecordSeries
from ocean.memo import remember_few, weakly
from ocean.scene import Scene
from ocean.scene.attachments import content_of, with_content
from ocean.scene.changes import Changes, between, changes_of, steps_between, uneased
from ocean.scene.layers import JonswapLayer, MeasuredLayer, WaveLayer
from ocean.waves.cascades import Cascade, suited_tile_size
from ocean.waves.field import Basin, WaveField, build_field, sort_layers
from ocean.waves.measured import lowest_peak

Blend = list[tuple[float, int]]
"""The weight and the index of one knot, or of two."""

# The most that each key changes between knots. Two seas so alike blend into the one between.
_KNOT_STEPS = {"speed": 0.75, "force": 0.4, "tp": 0.5, "hs": 1.0, "fetch": 0.2, "direction": 10.0}
_KNOT_STEPS |= {"gamma": 2.0, "spread": 10.0, "choppiness": 0.5, "phase": 15.0, "steepness": 0.2}
_KNOT_STEPS |= {"amplitude": 1e3}
# It keeps the tiles there while every other layer is calm.
_FAINT_SEA = JonswapLayer(model="jonswap", hs=1e-5, tp=1.0)


class SeaStates:
    """As it stands, a steady sea, which has one knot."""

    is_changing = False

    def __init__(self, field: WaveField, layers: tuple[WaveLayer, ...] = ()) -> None:
        self._own_layers, self.highest = layers, field
        """The waves at the keyframe that has the highest."""

    def at(self, time: float) -> WaveField:
        """Return the waves at a time."""
        return self.highest

    def layers_at(self, time: float) -> tuple[WaveLayer, ...]:
        """Return the layers as they are at a time."""
        return self._own_layers

    def knot(self, index: int) -> WaveField:
        """Return the waves at a knot."""
        return self.highest

    def knot_time(self, index: int) -> float:
        """Return the time of a knot."""
        return 0.0

    def blend(self, time: float) -> Blend:
        """Return the knots whose weighted sum is the sea at a time."""
        return [(1.0, 0)]

    def blends(self, times: Floats) -> Iterator[tuple[int, Integers, Floats]]:
        """Yield each knot that matters at any of the times, with their indices and its weights."""
        yield 0, np.arange(len(times)), np.ones(len(times))


class ChangingSea(SeaStates):
    """A sea that keyframes set, or that follows measured records."""

    is_changing = True

    def __init__(
        self, times: tuple[float, ...], layers: tuple[tuple[WaveLayer, ...], ...], basin: Basin
    ) -> None:
        self._changes, self._layers = Changes(times, ()), layers
        self._series = [series for layer in layers[0] if (series := _series_of(layer))]
        self._times = sorted(
            {*self._keyframed_knots(), *(t for s in self._series for t in s.times.tolist())}
        )
        sorts = [sort_layers(each, basin.depth) for each in layers]
        peak = lowest_peak_of(layers, basin.depth)
        self._extra = (_FAINT_SEA,) if peak else ()
        size = basin.tile_size or (suited_tile_size(peak, basin.depth) if peak else None)
        self._basin = basin._replace(tile_size=size)
        self._knots = functools.lru_cache(maxsize=8)(weakly(self._built))
        self._overlaps = functools.lru_cache(maxsize=8)(weakly(self._overlap))
        self._blended = functools.lru_cache(maxsize=2)(weakly(self._blend_of))
        highest = max(range(len(times)), key=lambda index: sorts[index].significant_height)
        self.highest = self._field_of(layers[highest])

    def at(self, time: float) -> WaveField:
        return self._blended(tuple(self.blend(time)))

    def knot(self, index: int) -> WaveField:
        return self._knots(index)

    def knot_time(self, index: int) -> float:
        return self._times[index]

    def blend(self, time: float) -> Blend:
        """Unlike spectra blend into a lower sea, which the weights make up for."""
        after = bisect.bisect(self._times, time)
        if after in (0, len(self._times)):
            return [(1.0, max(after - 1, 0))]
        start, now, end = map(self._progress, (self._times[after - 1], time, self._times[after]))
        if not (share := (now - start) / (end - start) if end > start else 0.0):
            return [(1.0, after - 1)]
        first, second, both = self._overlaps(after - 1)
        wanted = ((1 - share) * math.sqrt(first) + share * math.sqrt(second)) ** 2
        blended = (1 - share) ** 2 * first + share**2 * second + 2 * share * (1 - share) * both
        gain = math.sqrt(wanted / blended) if blended else 1.0
        return [(gain * (1 - share), after - 1), (gain * share, after)]

    def blends(self, times: Floats) -> Iterator[tuple[int, Integers, Floats]]:
        by_knot: dict[int, dict[int, float]] = {}
        for row, time in enumerate(times.tolist()):
            for weight, index in self.blend(time):
                by_knot.setdefault(index, {})[row] = weight
        for index, weights in by_knot.items():
            yield index, np.array(list(weights)), np.array(list(weights.values()))

    def layers_at(self, time: float) -> tuple[WaveLayer, ...]:
        before, after, share = self._changes.around(time)
        pairs = zip(self._layers[before], self._layers[after], strict=True)
        layers = (between(first, second, share) for first, second in pairs)
        return tuple(_at_time(layer, time) for layer in layers)

    def _keyframed_knots(self) -> Iterator[float]:
        times = self._changes.times
        yield times[0]
        for index, (first, second) in enumerate(itertools.pairwise(self._layers)):
            pairs = zip(first, second, strict=True)
            if count := max((steps_between(*pair, _KNOT_STEPS) for pair in pairs), default=0):
                alongs = uneased(np.arange(1, count) / count)
                yield from (times[index] + alongs * (times[index + 1] - times[index])).tolist()
                yield from times[index : index + 2]

    def _progress(self, time: float) -> float:
        """Return a number that rises as the keyframes ease, and evenly between records."""
        before, _, share = self._changes.around(time)
        places = (np.interp(time, each.times, np.arange(len(each.times))) for each in self._series)
        return before + share + float(sum(places))

    def _built(self, index: int) -> WaveField:
        return self._field_of(self.layers_at(self._times[index]))

    def _field_of(self, layers: tuple[WaveLayer, ...]) -> WaveField:
        return build_field((*layers, *self._extra), self._basin)

    def _overlap(self, index: int) -> tuple[float, float, float]:
        """Return the variances of a knot's cascades and of the next one's, and their covariance."""
        first, second = (
            np.sqrt([each.variances for each in self.knot(at).cascades])
            for at in (index, index + 1)
        )
        return float(np.sum(first**2)), float(np.sum(second**2)), float(np.sum(first * second))

    def _blend_of(self, blend: tuple[tuple[float, int], ...]) -> WaveField:
        weights, knots = [each for each, _ in blend], [self.knot(index) for _, index in blend]
        share, first, last = weights[-1] / sum(weights), knots[0], knots[-1]
        trains = []
        for before, after in zip(first.trains, last.trains, strict=True):
            start, end = (
                np.array([each.amplitude, each.orbit, each.phase]) for each in (before, after)
            )
            amplitude, orbit, phase = (start + share * (end - start)).tolist()
            trains.append(replace(before, amplitude=amplitude, orbit=orbit, phase=phase))
        cascades = first.cascades
        if len(knots) > 1:
            pairs = zip(first.cascades, last.cascades, strict=True)
            cascades = tuple(_blended_cascade(*pair, *weights) for pair in pairs)
        return replace(first, trains=tuple(trains), cascades=cascades, refracts_as=self.highest)


def _blended_cascade(first: Cascade, second: Cascade, weight: float, later: float) -> Cascade:
    sizes, later_sizes = weight * first.sizes, later * second.sizes
    orbits = sizes * first.choppiness + later_sizes * second.choppiness
    amplitudes = weight * first.amplitudes + later * second.amplitudes
    return replace(first, amplitudes=amplitudes, choppiness=orbits / (sizes + later_sizes + 1e-300))


def _series_of(layer: WaveLayer) -> RecordSeries | None:
    return content_of(layer).series if isinstance(layer, MeasuredLayer) else None


def _at_time(layer: WaveLayer, time: float) -> WaveLayer:
    if isinstance(layer, MeasuredLayer) and (series := _series_of(layer)):
        return with_content(layer, series.at(time))
    return layer


@remember_few
def sea_states(scene: Scene) -> SeaStates:
    """Return a scene's waves. Scenes that differ only in other things share them."""
    changes = changes_of(scene)
    layers = tuple(state.waves for state in changes.states)
    is_keyframed = any(each != layers[0] for each in layers[1:])
    if is_keyframed:
        return _shared(changes.times, layers, Basin.of(scene))
    return _shared((0.0,), layers[:1], Basin.of(scene))


def lowest_peak_of(layers: tuple[tuple[WaveLayer, ...], ...], depth: float) -> float | None:
    """Return the least peak in rad/s at any keyframe or record. None with no random waves."""
    peaks = [spectrum.peak for each in layers for spectrum in sort_layers(each, depth).spectra]
    peaks += [lowest_peak(series) for layer in layers[0] if (series := _series_of(layer))]
    return min(peaks, default=None)


@functools.lru_cache(maxsize=4)
def _shared(
    times: tuple[float, ...], layers: tuple[tuple[WaveLayer, ...], ...], basin: Basin
) -> SeaStates:
    if len(times) > 1 or any(map(_series_of, layers[0])):
        return ChangingSea(times, layers, basin)
    return SeaStates(build_field(layers[0], basin), layers[0])


def wave_field(scene: Scene, time: float | None = None) -> WaveField:
    """Return a scene's waves at a time, or else at their highest."""
    return sea_states(scene).highest if time is None else sea_states(scene).at(time)

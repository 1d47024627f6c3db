"""Which waves break, and how readily, so that foam covers the share of the sea that it should.

Each of two cascades keeps a fading record of the hardest compression that its crests have given
each point. Foam lies where the two records and a detail texture add up to more than a threshold.
Part of a record is the present compression, so the foam is solid on the crest and lace behind it.
"""

import functools
import math
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np

from ocean.arrays import Floats
from ocean.constants import GRAVITY
from ocean.environment.wind import Breeze
from ocean.waves.cascades import LOOP_SECONDS, Cascade
from ocean.waves.field import WaveField
from ocean.waves.physics import towards

# In deviations of the compression: how much the detail texture adds, and the blur of foam's edge.
FOAM_DETAIL, EDGE_SOFTNESS = 0.22, 0.08
FRONT_SHARE = 0.45  # Of a record, which goes as soon as the crest has passed.

_CALMEST_WIND, _BREAKING_WIND = 3.5, 5.0  # m/s. Whitecaps set in between these.
_MOST_COVER = 0.6
_SATURATED_COVER = 0.2  # Monahan's law was measured below 20 m/s, and overshoots above.
_FRONT_COVER_SHARE = 0.72  # The rest is the thin trails behind the fronts.
_LEAST_COVER, _NO_COVER = 1e-5, 1e-12
# Waves across the wind count for little, so that a front is long.
_CREST_FOCUS, _CROSS_SEA_WEIGHT = 5.0, 0.15
# The deviation of the wavelengths that count, below and above a breaker's. Short waves break most
# on the crests of longer ones.
_SHORTER_OCTAVES, _LONGER_OCTAVES = 1.75, 1.6
_STEPS_A_PERIOD = 9
_FADING_PERIODS = 3.2
_MEMORY_FADES = 2.6
_HARDEST_COMPRESSION = 5.0  # deviations of a cascade's own compression
_TRIAL_STEPS = 2**16
_normal_cdf = np.vectorize(NormalDist().cdf)


@dataclass(frozen=True, eq=False)
class Whitecaps:
    """Planned for a sea at its highest, in its strongest wind."""

    cascades: tuple[int, int]
    wavelength: float
    """Of a typical breaker, in metres."""
    step_seconds: float
    memory_steps: int
    keep: float
    """The share of a record that is left after a step."""
    most_compression: Floats
    """For each cascade. A harder compression is recorded as this."""
    records: "_Records"

    @property
    def least_compression(self) -> Floats:
        """Fainter ones are dropped, so that none outlives the memory and a replay is exact.

        The last two steps are both drawn, so even the highest must be gone before them.
        """
        return self.most_compression * self.keep ** (self.memory_steps - 2)

    def compressions(self, field: WaveField, wind: Breeze) -> tuple[Cascade, ...]:
        """Return two cascades whose heights are the compression, with a deviation of 1 in all."""
        pair = [field.cascades[index] for index in self.cascades]
        weights = _normalised(_weights(field, wind), field, self.cascades)
        return tuple(
            replace(each, amplitudes=weight * each.amplitudes)
            for each, weight in zip(pair, weights, strict=True)
        )

    def calibration(self, wind_speed: float, amount: float) -> tuple[float, float]:
        """Return the threshold that gives the right cover, and the `tail`.

        The records are skewed. Where a pixel averages them, the tail multiplies their variance.
        """
        cover = min(max(amount * whitecap_cover(wind_speed), _NO_COVER), _MOST_COVER)
        return _calibrate(self.records, _FRONT_COVER_SHARE * cover)


@dataclass(frozen=True, eq=False)
class _Records:
    """How the sum of the two records is distributed."""

    counts: Floats
    edges: Floats
    mean: float
    variance: float


def whitecap_cover(wind_speed: float) -> float:
    """The share of the sea that is white (Monahan and O'Muircheartaigh 1980)."""
    onset = (wind_speed - _CALMEST_WIND) / (_BREAKING_WIND - _CALMEST_WIND)
    cover = 3.84e-6 * math.pow(wind_speed, 3.41) * min(max(onset, 0), 1)
    return cover / math.hypot(1, cover / _SATURATED_COVER)


@functools.lru_cache(maxsize=2)
def plan_whitecaps(field: WaveField, wind: Breeze, amount: float) -> Whitecaps | None:
    """None where nothing breaks. `amount` multiplies the cover."""
    cover = min(amount * whitecap_cover(wind.speed), _MOST_COVER)
    if cover < _LEAST_COVER or not field.cascades:
        return None
    weights = _weights(field, wind)
    variances = np.sum(weights**2 * [each.variances for each in field.cascades], axis=(1, 2))
    first, second = [*np.argsort(-variances).tolist(), 0][:2]
    pair, wavelength = (first, second), _breaker_length(field, wind)
    weights = _normalised(weights, field, pair)
    period = math.sqrt(math.tau * wavelength / GRAVITY)
    fading_steps = _FADING_PERIODS * _STEPS_A_PERIOD
    step_seconds, keep = period / _STEPS_A_PERIOD, math.exp(-1 / fading_steps)
    memory = round(_MEMORY_FADES * fading_steps)
    trial: Any = sum(
        _trial_record(field.cascades[index], weight, step_seconds, keep, memory)
        for index, weight in zip(pair, weights, strict=True)
    )
    records = _Records(*np.histogram(trial, bins=48), trial.mean(), trial.var())
    variances = np.sum(weights**2 * [field.cascades[i].variances for i in pair], axis=(1, 2))
    highest = _HARDEST_COMPRESSION * np.sqrt(variances)
    return Whitecaps(pair, wavelength, step_seconds, memory, keep, highest, records)


def _breaker_length(field: WaveField, wind: Breeze) -> float:
    """Breakers grow with the wind, from 13 m at 10 m/s, but stay shorter than the peak waves."""
    return min(1.3 * max(wind.speed, _CALMEST_WIND), field.cascades[0].tile.longest_wave / 4)


def _weights(field: WaveField, wind: Breeze) -> Floats:
    """(cascades, MODES, MODES): in proportion, from a mode's height to its compression."""
    tiles, heading = [each.tile for each in field.cascades], towards(wind.direction)
    k = np.array([tile.wavenumbers for tile in tiles])
    octaves = np.log2(np.maximum(k * _breaker_length(field, wind) / math.tau, 1e-9))
    deviations = np.where(octaves > 0, _SHORTER_OCTAVES, _LONGER_OCTAVES)
    weights: Floats = k * np.exp(-0.25 * (octaves / deviations) ** 2)
    cosines = np.abs([tile.wavevectors @ heading for tile in tiles]) / np.maximum(k, 1e-9)
    weights *= _CROSS_SEA_WEIGHT + cosines**_CREST_FOCUS
    return weights


def _normalised(weights: Floats, field: WaveField, pair: tuple[int, int]) -> Floats:
    chosen: Floats = weights[list(pair)] * np.array([1, pair[0] != pair[1]])[:, None, None]
    variance = np.sum(chosen**2 * [field.cascades[index].variances for index in pair])
    return chosen / math.sqrt(variance or 1)


def _trial_record(
    cascade: Cascade, weights: Floats, step_seconds: float, keep: float, memory: int
) -> Floats:
    """A long record at one point, with the cascade's spectrum."""
    bins = np.round(cascade.loop_cycles * (_TRIAL_STEPS * step_seconds / LOOP_SECONDS)).astype(int)
    highest = _TRIAL_STEPS // 2
    power = np.bincount(
        bins.ravel() % highest, (cascade.variances * weights**2).ravel(), highest + 1
    )
    phases = np.random.Generator(np.random.PCG64(round(cascade.tile.size * 1e3))).random(len(power))
    spectrum = np.sqrt(power / 2) * np.exp(1j * math.tau * phases)
    record = present = np.maximum(np.fft.irfft(spectrum, norm="forward"), 0)
    for doubling in range(memory.bit_length()):
        record = np.maximum(record, np.roll(record, 2**doubling) * keep**2**doubling)
    blended: Floats = record + FRONT_SHARE * (present - record)
    return blended


@functools.lru_cache(maxsize=2)
def _calibrate(records: _Records, cover: float) -> tuple[float, float]:
    blur = math.hypot(FOAM_DETAIL, EDGE_SOFTNESS)
    counts, edges = records.counts, records.edges
    levels = (edges[:-1] + edges[1:]) / 2
    low, high = edges[0] - 2, edges[-1] + 3
    while high - low > 1e-3:
        middle = (low + high) / 2
        covered = np.average(_normal_cdf((levels - middle) / blur), weights=counts)
        low, high = (middle, high) if covered > cover else (low, middle)
    deviations = -NormalDist().inv_cdf(cover)
    if deviations < 0.5:
        return float(low), 1.0  # Near the median, the spread hardly matters.
    variance = ((low - records.mean) / deviations) ** 2 - blur**2
    return float(low), float(max(variance / records.variance, 0.5))

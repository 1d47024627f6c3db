"""A measured record as a spectrum, with a tail of the short waves that a buoy cannot feel."""

import math

import numpy as np

from ocean.arrays import Floats, signed_degrees
from ocean.constants import GRAVITY
from ocean.formats.spectra.directions import bin_widths
from ocean.formats.spectra.record import MeasuredRecord, RecordSeries
from ocean.scene.layers import DEFAULT_DIRECTION, DEFAULT_SPREAD, MeasuredLayer
from ocean.waves.physics import angular_frequency, group_velocity
from ocean.waves.spectra import spreading

_BEARINGS = np.arange(0.0, 361.0, 2.5)  # The last is the first again.
_TAIL_FREQUENCIES = np.geomspace(1.03, 60, 80)  # Against the last one that has any waves.
_ROUNDING_DEGREES = 1e-9
_TAIL_FIT_BINS = 5
_USUAL_ALPHA = 0.005  # Phillips's constant, under a light breeze.
_MOST_ADDED_TAIL = 0.03  # Of the variance, beyond what the record's own last bins imply.
_SWELL_SHARE = 0.05  # The longest waves that hold this much must fit the first tile too.


class MeasuredSpectrum:
    """A record as a spectrum. It keeps the variance, so the tail takes a little from the rest."""

    def __init__(self, layer: MeasuredLayer, record: MeasuredRecord, depth: float) -> None:
        self.depth, self.choppiness = depth, layer.choppiness
        used = slice(max(np.flatnonzero(record.by_frequency)[-1] + 1, 2))
        omega, measured = math.tau * record.frequencies[used], record.by_frequency[used] / math.tau
        strongest = int(measured.argmax())
        tail_omega = omega[-1] * _TAIL_FREQUENCIES
        self._omega = np.concatenate([omega, tail_omega])
        self._density = np.concatenate([measured, _tail(omega, measured, record) / tail_omega**5])
        self._density *= record.variance / np.trapezoid(self._density, self._omega)

        shares = _measured_shares(record)[used]
        as_measured = _mean_bearing(shares[strongest]) if shares.any() else DEFAULT_DIRECTION
        self.direction = as_measured if layer.direction is None else layer.direction
        """Where the peak waves come from."""
        self._turn = self.direction - as_measured
        self._shares = _filled(shares, as_measured, self._omega / omega[strongest])
        self.peak = _peak(omega, measured)

    def variance_below(self, highest: float) -> float:
        """The part of the variance at frequencies up to `highest` rad/s."""
        below = self._omega <= highest
        return float(np.trapezoid(self._density[below], self._omega[below]))

    def by_wavevector(self, wavevectors: Floats) -> Floats:
        """Variance per unit of wavevector area, in m⁴. Waves travel along their wavevector."""
        k = np.linalg.norm(wavevectors, axis=-1)
        omega = angular_frequency(k, self.depth)
        bearings = np.degrees(np.arctan2(-wavevectors[..., 0], wavevectors[..., 1])) - self._turn
        rows = np.rint(np.interp(omega, self._omega, np.arange(len(self._omega)))).astype(int)
        shares = self._shares[rows, np.rint(bearings % 360 / _BEARINGS[1]).astype(int)]
        polar = np.interp(omega, self._omega, self._density, left=0, right=0) * shares
        density: Floats = polar * group_velocity(k, self.depth) / k
        return density


def lowest_peak(series: RecordSeries) -> float:
    """Return the least `peak` of any of its records, in rad/s."""
    omega = math.tau * series.frequencies
    return min((_peak(omega, row) for row in series.by_frequency if row.any()), default=omega[-1])


def _peak(omega: Floats, density: Floats) -> float:
    swell = np.interp(_SWELL_SHARE, np.cumsum(density) / density.sum(), omega)
    return float(min(omega[density.argmax()], 1.2 * swell))


def _tail(omega: Floats, density: Floats, record: MeasuredRecord) -> float:
    """The level of an ω⁻⁵ tail. Files round their last bins to nothing, so it has a floor."""
    fitted = float(np.mean((density * omega**5)[-_TAIL_FIT_BINS:]))
    affordable = 4 * float(omega[-1]) ** 4 * _MOST_ADDED_TAIL * record.variance
    return max(fitted, min(affordable, _USUAL_ALPHA * GRAVITY**2))


def _measured_shares(record: MeasuredRecord) -> Floats:
    """(frequencies, bearings), unscaled. A row is zero where its directions are not known."""
    directions = record.directions
    if len(directions) == 1:
        return np.zeros((len(record.frequencies), len(_BEARINGS)))
    away = np.abs(signed_degrees(_BEARINGS[:, None] - directions))
    is_covered = (away <= bin_widths(directions) + _ROUNDING_DEGREES).any(axis=1)
    rows = [np.interp(_BEARINGS, directions, row, period=360) for row in record.density]
    shares: Floats = np.array(rows) * is_covered
    shares *= np.ptp(shares, axis=1, keepdims=True) > 0
    return shares


def _mean_bearing(shares: Floats) -> float:
    return math.degrees(np.angle(shares[:-1] @ np.exp(1j * np.radians(_BEARINGS[:-1])))) % 360


def _filled(shares: Floats, peak_bearing: float, frequency_ratios: Floats) -> Floats:
    """Per radian, with the usual spreading for the tail and wherever none was measured."""
    known = np.flatnonzero(shares.any(axis=1))
    shortest = _mean_bearing(shares[known[-_TAIL_FIT_BINS:]].sum(0)) if len(known) else peak_bearing
    means = np.where(np.arange(len(frequency_ratios)) < len(shares), peak_bearing, shortest)
    angles = np.radians(signed_degrees(_BEARINGS - means[:, None]))
    filled = spreading(angles, frequency_ratios[:, None], DEFAULT_SPREAD)
    filled[known] = shares[known]
    filled /= filled[:, :-1].mean(axis=1, keepdims=True) * math.tau
    return filled

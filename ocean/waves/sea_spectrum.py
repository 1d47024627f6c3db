"""`SeaSpectrum`: how the variance that a sea holds is shared among frequencies and directions."""

import math
from dataclasses import dataclass

import numpy as np

from ocean.arrays import Floats
from ocean.waves.cascades import Spectrum
from ocean.waves.field import WaveField
from ocean.waves.physics import angular_frequency, group_velocity, wavenumber

_FREQUENCIES = np.geomspace(0.005, 10.0, 800)  # Hz
_DIRECTIONS = np.arange(0.0, 360.0, 2.5)
_BIN_AREAS = np.gradient(_FREQUENCIES)[:, None] * _DIRECTIONS[1]


@dataclass(frozen=True, eq=False)
class SeaSpectrum:
    """As it is seen from the moving water. A regular wave is in one bin, and a formula in none."""

    frequency: Floats
    """In Hz, rising by equal ratios."""
    direction: Floats
    """The bearings that waves come from, in degrees."""
    density: Floats
    """(frequencies, directions), in m²/Hz/degree."""
    hs: float
    """The significant height, in metres."""
    tp: float
    """The period at the peak, in seconds. A flat sea has NaN."""

    def __repr__(self) -> str:
        return f"<Spectrum: Hs {self.hs:.2f} m, Tp {self.tp:.2f} s>"


def spectrum_of(field: WaveField, spectra: list[Spectrum]) -> SeaSpectrum:
    """`spectra` are those of the field's cascades, which hold them down to some shortest wave."""
    variances = np.zeros((len(_FREQUENCIES), len(_DIRECTIONS)))
    if spectra and field.cascades:
        shortest = math.tau / field.cascades[-1].tile.shortest_wave
        highest = float(angular_frequency(shortest, spectra[0].depth))
        variances += sum(_binned(spectrum, highest) for spectrum in spectra)
        held = sum(cascade.variances.sum() for cascade in field.cascades)
        variances *= held / (variances.sum() or 1)
    for train in field.trains:
        if train.omega:
            east, south = np.multiply(train.wavevector, -np.sign(train.omega))
            column = round(math.degrees(math.atan2(east, -south)) / _DIRECTIONS[1])
            row = np.abs(np.log(math.tau * _FREQUENCIES / abs(train.omega))).argmin()
            variances[row, column % len(_DIRECTIONS)] += train.amplitude**2 / 2
    density, hs = variances / _BIN_AREAS, 4 * math.sqrt(variances.sum())
    tp = 1 / float(_FREQUENCIES[density.sum(axis=1).argmax()]) if hs else math.nan
    return SeaSpectrum(_FREQUENCIES.copy(), _DIRECTIONS.copy(), density, hs, tp)


def _binned(spectrum: Spectrum, highest: float) -> Floats:
    omegas, bearings = math.tau * _FREQUENCIES, np.radians(_DIRECTIONS)
    k = np.array([wavenumber(omega, spectrum.depth) for omega in omegas.tolist()])[:, None]
    wavevectors = k[..., None] * np.column_stack([-np.sin(bearings), np.cos(bearings)])
    polar = spectrum.by_wavevector(wavevectors) * k / group_velocity(k, spectrum.depth)
    variances: Floats = polar * _BIN_AREAS * (omegas <= highest)[:, None]
    return variances * (spectrum.variance_below(highest) / (variances.sum() or 1))

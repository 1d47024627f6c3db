"""Shares a sea's spectra among FFT tiles, each with its own band of wavelengths.

A tile's modes fill an array of MODES × MODES in FFT order, indexed [row, column]. A mode
(n, m) has n cycles along the tile's first axis (columns) and m along its second (rows).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from ocean.arrays import Complexes, Floats, Integers
from ocean.constants import FFT_MODES, FFT_SAMPLES
from ocean.waves.physics import angular_frequency, wavenumber

TILE_SAMPLES, MODES = FFT_SAMPLES, FFT_MODES
MAX_CASCADES = 6
# Each frequency is a whole number of cycles in this time, so its phase can wrap exactly.
LOOP_SECONDS = 2.0**17

_MOST_CYCLES = MODES // 2
# Enough peak wavelengths in the first tile to resolve the peak's period and direction.
_PEAK_CYCLES = 11
_FEWEST_PEAK_CYCLES = 5
# Irrational, and each tile is turned by the golden angle, so no two repeat in step.
_TILE_RATIO = 3 + 2 * math.sqrt(5)
_TILE_TURN = math.pi * (3 - math.sqrt(5))
# The first tile has the waves whose length and direction were asked for, so it is bent less.
_FIRST_STRAIN, _STRAIN = 0.06, 0.09
_SHORTEST_WAVE_M = 0.1  # Tiles are added until they hold waves this short.
_SMALLEST_FIRST_TILE_M = 4.0
# Tile sizes come in steps, so that a small change of sea state keeps the same waves.
_TILE_STEPS_PER_OCTAVE = 2
# A surface folds where its compression reaches 1. This keeps that four deviations away.
_MAX_RMS_COMPRESSION = 0.25

_INDEX = np.fft.fftfreq(MODES, 1 / MODES)
CYCLES: Floats = np.stack(np.meshgrid(_INDEX, _INDEX), axis=-1)
"""(MODES, MODES, 2): each mode's (n, m)."""


class Spectrum(Protocol):
    """What a spectral wave model has to say."""

    @property
    def peak(self) -> float:
        """The frequency of the longest waves that matter, in rad/s."""

    @property
    def depth(self) -> float:
        """Of the water, in metres."""

    @property
    def choppiness(self) -> float:
        """Horizontal orbit over vertical."""

    def variance_below(self, highest: float) -> float:
        """The part of the variance at frequencies up to `highest` rad/s."""

    def by_wavevector(self, wavevectors: Floats) -> Floats:
        """Variance per unit of wavevector area, in m⁴."""


@dataclass(frozen=True)
class Tile:
    """A square that repeats over the sea, holding modes of `fewest_cycles` a side and up."""

    size: float  # m
    angle: float  # rad
    fewest_cycles: float
    strain: float
    """Of the shear that it is read through: see `warp.py`."""

    @cached_property
    def from_world(self) -> Floats:
        """The 2 × 2 matrix that takes (x, z) to tile coordinates, which repeat every 1."""
        cosine, sine = math.cos(self.angle), math.sin(self.angle)
        matrix: Floats = np.array([[cosine, sine], [-sine, cosine]]) / self.size
        return matrix

    @cached_property
    def wavevectors(self) -> Floats:
        """(MODES, MODES, 2) in rad/m, along the world's x and z."""
        return math.tau * CYCLES @ self.from_world

    @cached_property
    def wavenumbers(self) -> Floats:
        """(MODES, MODES) in rad/m."""
        lengths: Floats = np.linalg.norm(self.wavevectors, axis=-1)
        return lengths

    @property
    def longest_wave(self) -> float:
        """The longest that matters, in metres. A first tile's longer modes are nearly empty."""
        return self.size / max(self.fewest_cycles, _PEAK_CYCLES / 2)

    @property
    def shortest_wave(self) -> float:
        """In metres."""
        return self.size / _MOST_CYCLES

    def variances(self, spectrum: Spectrum) -> Floats:
        """Each mode's share of the spectrum in m², and zero outside the band."""
        cycles = np.linalg.norm(CYCLES, axis=-1)
        in_band = (cycles >= self.fewest_cycles) & (cycles < _MOST_CYCLES)
        variances = np.zeros((MODES, MODES))
        mode_area = (math.tau / self.size) ** 2
        variances[in_band] = spectrum.by_wavevector(self.wavevectors[in_band]) * mode_area
        return variances


@dataclass(frozen=True, eq=False)
class Cascade:
    """The waves of one tile: height = Σ Re(amplitude · exp(i(k·x − ωt)))."""

    tile: Tile
    amplitudes: Complexes  # m
    loop_cycles: Integers  # ω, as cycles in LOOP_SECONDS
    choppiness: Floats  # Horizontal orbit over vertical.

    @cached_property
    def sizes(self) -> Floats:
        """Each mode's amplitude without its phase, in metres."""
        return np.abs(self.amplitudes)

    @cached_property
    def variances(self) -> Floats:
        """Each travelling mode's variance of height, in m²."""
        return np.where(self.tile.wavenumbers > 0, self.sizes**2 / 2, 0.0)

    @cached_property
    def significant_height(self) -> float:
        """Four standard deviations, in metres."""
        return 4 * math.sqrt(self.variances.sum())

    @cached_property
    def slope_covariance(self) -> Floats:
        """The 2 × 2 covariance of the slope along x and z."""
        wavevectors = self.tile.wavevectors.reshape(-1, 2)
        return (wavevectors.T * self.variances.ravel()) @ wavevectors


def build_cascades(
    spectra: Sequence[Spectrum], seed: int, tile_size: float | None = None
) -> tuple[Cascade, ...]:
    """One random sea with the sum of the spectra, from its longest waves to its shortest."""
    if not spectra:
        return ()
    peak = min(each.peak for each in spectra)
    tiles = _plan_tiles(tile_size or suited_tile_size(peak, spectra[0].depth))
    variances = np.zeros((len(tiles), MODES, MODES))
    choppiness = np.zeros_like(variances)
    for spectrum in spectra:
        share = _mode_variances(spectrum, tiles)
        variances += share
        choppiness += share * spectrum.choppiness
    np.divide(choppiness, variances, out=choppiness, where=variances > 0)
    choppiness *= _fold_limit(tiles, variances, choppiness)

    # Only the phases are random: random amplitudes would make Hs and Tp miss by chance.
    phases = np.random.Generator(np.random.PCG64(seed)).random(variances.shape)
    return tuple(
        _cascade(*parts, depth=spectra[0].depth)
        for parts in zip(tiles, variances, choppiness, phases, strict=True)
    )


def suited_tile_size(peak: float, depth: float) -> float:
    """The side in metres that the first tile has, unless it is fixed. `peak` is in rad/s."""
    wavelength = math.tau / wavenumber(peak, depth)
    octaves = math.log2(max(_PEAK_CYCLES * wavelength, _SMALLEST_FIRST_TILE_M))
    return math.pow(2, round(octaves * _TILE_STEPS_PER_OCTAVE) / _TILE_STEPS_PER_OCTAVE)


def least_tile_size(peak: float, depth: float) -> float:
    """Any smaller first tile has too few modes around the peak. Any larger one resolves the sea."""
    return _FEWEST_PEAK_CYCLES * math.tau / float(wavenumber(peak, depth))


def _plan_tiles(size: float) -> list[Tile]:
    tiles = [Tile(size, _TILE_TURN, fewest_cycles=1, strain=_FIRST_STRAIN)]
    while tiles[-1].shortest_wave > _SHORTEST_WAVE_M and len(tiles) < MAX_CASCADES:
        last = tiles[-1]
        # Its band starts where the last one's ends.
        fewest = _MOST_CYCLES / _TILE_RATIO
        tiles.append(Tile(last.size / _TILE_RATIO, last.angle + _TILE_TURN, fewest, _STRAIN))
    return tiles


def _mode_variances(spectrum: Spectrum, tiles: list[Tile]) -> Floats:
    """Scaled to the spectrum's own integral, which a lattice misses where the peak is narrow."""
    sampled = np.array([tile.variances(spectrum) for tile in tiles])
    highest = float(angular_frequency(math.tau / tiles[-1].shortest_wave, spectrum.depth))
    total = float(sampled.sum())
    return sampled * (spectrum.variance_below(highest) / total) if total > 0 else sampled


def _fold_limit(tiles: list[Tile], variances: Floats, choppiness: Floats) -> float:
    """The factor on choppiness that keeps a very steep sea from folding over itself."""
    k = np.array([tile.wavenumbers for tile in tiles])
    rms_compression = math.sqrt(np.sum(variances * (choppiness * k) ** 2))
    return _MAX_RMS_COMPRESSION / max(rms_compression, _MAX_RMS_COMPRESSION)


def _cascade(
    tile: Tile, variances: Floats, choppiness: Floats, phases: Floats, depth: float
) -> Cascade:
    amplitudes = np.sqrt(2 * variances) * np.exp(1j * math.tau * phases)
    # Choppy waves have wide troughs, which would lower the mean level by this much.
    amplitudes[0, 0] = np.sum(variances * choppiness * tile.wavenumbers)
    omega = angular_frequency(tile.wavenumbers, depth)
    loop_cycles = np.round(omega * LOOP_SECONDS / math.tau).astype(np.int64)
    return Cascade(tile, amplitudes, loop_cycles, choppiness)


def loop_fraction(time: Any) -> Any:
    """How far through the loop of LOOP_SECONDS a time is, from 0 to 1."""
    return time % LOOP_SECONDS / LOOP_SECONDS

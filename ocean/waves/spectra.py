"""Directional wave spectra: how a sea's variance is shared among frequencies and directions."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ocean.arrays import Floats
from ocean.constants import GRAVITY
from ocean.scene.layers import DEFAULT_SPREAD, JonswapLayer, WindLayer
from ocean.waves.physics import angular_frequency, group_velocity, towards

DEVELOPED_HEIGHT = 0.21  # Hs·g/U² of a fully developed sea (Pierson and Moskowitz 1964)

_WIND_SEA_GAMMA = 3.3
# The fetch·g/U² at which JONSWAP's growth laws reach DEVELOPED_HEIGHT.
_DEVELOPED_FETCH = 9830.0
# Frequencies, as multiples of the peak's, that hold all but 10⁻⁶ of the variance.
_INTEGRATION_SPAN = np.geomspace(0.4, 50, 2000)


def jonswap(omega: Floats, peak: float, gamma: float) -> Floats:
    """The JONSWAP spectrum in m²·s, for α = 1 (Hasselmann et al. 1973)."""
    width = np.where(omega <= peak, 0.07, 0.09)
    enhancement = gamma ** np.exp(-0.5 * ((omega / peak - 1) / width) ** 2)
    density: Floats = GRAVITY**2 / omega**5 * np.exp(-1.25 * (peak / omega) ** 4) * enhancement
    return density


def depth_factor(omega: Floats, depth: float) -> Floats:
    """TMA: the share of a deep-water spectrum left in shallow water (Thompson and Vincent 1983)."""
    scaled = np.minimum(omega * math.sqrt(depth / GRAVITY), 2.0)
    factor: Floats = np.where(scaled <= 1, scaled**2 / 2, 1 - (2 - scaled) ** 2 / 2)
    return factor


def spreading(angle: Floats, frequency_ratio: Floats, spread: float) -> Floats:
    """Donelan and Banner's sech² spreading, per radian, as in Horvath 2015.

    It integrates to one over `angle` from −π to π. Waves near the peak are the most aligned,
    and the shortest go nearly every way. `spread` scales the width at every frequency.
    """
    ratio = np.maximum(frequency_ratio, 0.56)
    short_waves = 10 ** (-0.4 + 0.8393 * ratio**-1.134)
    sharpness = np.select(
        [ratio < 0.95, ratio < 1.6], [2.61 * ratio**1.3, 2.28 * ratio**-1.3], short_waves
    )
    sharpness *= DEFAULT_SPREAD / spread
    density: Floats = sharpness / (2 * np.tanh(sharpness * np.pi) * np.cosh(sharpness * angle) ** 2)
    return density


@dataclass(frozen=True)
class JonswapSpectrum:
    """A JONSWAP sea in water of some depth."""

    alpha: float
    peak: float  # rad/s
    gamma: float
    direction: float  # The bearing that it comes from.
    spread: float  # degrees
    choppiness: float
    depth: float  # m

    @classmethod
    def of_sea_state(cls, layer: JonswapLayer, depth: float) -> Self:
        """The spectrum with the layer's height and period."""
        peak = math.tau / layer.tp
        shape = cls(1.0, peak, layer.gamma, layer.direction, layer.spread, layer.choppiness, depth)
        return replace(shape, alpha=(layer.hs / 4) ** 2 / shape.variance)

    @classmethod
    def of_wind(cls, layer: WindLayer, depth: float) -> Self:
        """The spectrum that JONSWAP's growth laws give, up to the fully developed sea."""
        fetch = min((layer.fetch or math.inf) * GRAVITY / layer.speed**2, _DEVELOPED_FETCH)
        alpha = 0.076 * fetch**-0.22
        peak = 22 * GRAVITY / layer.speed * fetch ** (-1 / 3)
        return cls(
            alpha, peak, _WIND_SEA_GAMMA, layer.direction, DEFAULT_SPREAD, layer.choppiness, depth
        )

    @property
    def variance(self) -> float:
        """Of the height, in m²."""
        return self.variance_below(math.inf)

    def variance_below(self, highest: float) -> float:
        """The part of the variance at frequencies up to `highest` rad/s."""
        omega = self.peak * _INTEGRATION_SPAN
        omega = omega[omega <= highest]
        return float(np.trapezoid(self.by_frequency(omega), omega))

    def by_frequency(self, omega: Floats) -> Floats:
        """S(ω), in m²·s."""
        deep = self.alpha * jonswap(omega, self.peak, self.gamma)
        return deep * depth_factor(omega, self.depth)

    def by_wavevector(self, wavevectors: Floats) -> Floats:
        """Variance per unit of wavevector area, in m⁴. Waves travel along their wavevector."""
        k = np.linalg.norm(wavevectors, axis=-1)
        omega = angular_frequency(k, self.depth)
        cosine = wavevectors @ -towards(self.direction) / k
        angle = np.arccos(np.clip(cosine, -1, 1))
        polar = self.by_frequency(omega) * spreading(angle, omega / self.peak, self.spread)
        density: Floats = polar * group_velocity(k, self.depth) / k
        return density

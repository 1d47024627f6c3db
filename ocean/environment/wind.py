"""The wind over a scene, and the roughness that it gives the water."""

import math
from dataclasses import dataclass

import numpy as np

from ocean.arrays import Floats
from ocean.constants import GRAVITY
from ocean.memo import remember_last
from ocean.scene import Scene
from ocean.scene.layers import BeaufortLayer, WindLayer
from ocean.waves.beaufort import wind_speed
from ocean.waves.field import wave_field
from ocean.waves.physics import towards
from ocean.waves.spectra import DEVELOPED_HEIGHT

# Waves with no wind layer may be swell from afar, so the breeze is less than would raise them.
_BREEZE_SHARE = 0.6
_STRONGEST_BREEZE = 7.0  # m/s
# Below this, ripples die away and the water turns to a mirror.
_RIPPLING_SPEED = 2.0  # m/s
# However steep the modelled waves are, this share of the wind's slopes is finer than they.
_LEAST_FINE_SHARE = 0.1


@dataclass(frozen=True)
class Breeze:
    """A wind's speed in m/s at 10 m, and the bearing that it comes from."""

    speed: float
    direction: float


@remember_last
def scene_wind(scene: Scene) -> Breeze:
    """`[wind]`, with whatever it leaves out taken from the waves."""
    implied = _implied_wind(scene)
    return Breeze(
        implied.speed if scene.wind.speed is None else scene.wind.speed,
        implied.direction if scene.wind.direction is None else scene.wind.direction,
    )


def _implied_wind(scene: Scene) -> Breeze:
    winds = [
        Breeze(layer.speed if isinstance(layer, WindLayer) else wind_speed(layer), layer.direction)
        for layer in scene.waves
        if isinstance(layer, WindLayer | BeaufortLayer)
    ]
    if winds:
        return max(winds, key=lambda wind: wind.speed)
    field = wave_field(scene)
    raising = math.sqrt(field.significant_height * GRAVITY / DEVELOPED_HEIGHT)
    return Breeze(min(_BREEZE_SHARE * raising, _STRONGEST_BREEZE), field.direction)


@remember_last
def fine_slope_covariance(scene: Scene) -> Floats:
    """The 2 × 2 slope covariance of the ripples that are too small for any cascade.

    With the cascades' own it adds up to what Cox and Munk (1954) measured in sun glitter.
    """
    wind = scene_wind(scene)
    axes = np.array([towards(wind.direction), towards(wind.direction + 90)])
    rippled = min(wind.speed / _RIPPLING_SPEED, 1.0) ** 2
    measured = rippled * np.array([0.00316 * wind.speed, 0.003 + 0.00192 * wind.speed])
    modelled = np.diag(axes @ wave_field(scene).random_slope_covariance @ axes.T)
    fine = np.maximum(measured - modelled, _LEAST_FINE_SHARE * measured)
    covariance: Floats = axes.T @ np.diag(fine) @ axes
    return covariance

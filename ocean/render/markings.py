"""The patterns on the water and under it: gusts, slicks, the lace of foam, and the seabed."""

import functools
import math

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.render.patterns import bent, cells, fractal, gaussian, pattern_texture, seeded_place
from ocean.render.quality import Quality
from ocean.scene import Scene
from ocean.waves.physics import towards
from ocean.waves.warp import placement
from ocean.waves.wind import Breeze, scene_wind

_GUST_SIDE, _LACE_SIDE = 256, 512
_GUST_TILE_M = (2600.0, 1700.0)  # Along the wind, and across it.
_GUST_CONTRAST = 0.7  # The deviation of the logarithm of the roughness.
_GUST_DRIFT, _FOAM_DRIFT = 0.35, 0.02  # Shares of the wind's speed.
_SLICK_ROUGHNESS = 0.08
_SLICKS_TORN_BY = (3.0, 9.0)  # m/s
_STREAKS_GROW_BY = (7.0, 20.0)  # m/s
_MOST_STREAKING = math.radians(32)
_WEED_TILE_M, _SAND_TILE_M = 140.0, 6.0
_LACE_NETS = {16: 1.0, 32: 0.85, 64: 0.6}  # The strength of a net of that many cells a side.
_STRAIN = 0.1


class Markings:
    """Holds the patterns, and lays them along a scene's wind."""

    def __init__(self, device: Device) -> None:
        self._resources = Resources(device.ctx)

    def inputs(self, scene: Scene, time: float, ground: Floats, quality: Quality) -> Inputs:
        """For `water/gusts.glsl`."""
        wind = scene_wind(scene)
        if not (wind.speed and scene.wind.gustiness):
            return {"HAS_GUSTS": False}
        self._gusts.filter = quality.mip_filter
        slicks = float(np.interp(wind.speed, _SLICKS_TORN_BY, (1, 0)))
        origin = ground + seeded_place(scene.seed) * _GUST_TILE_M
        return {
            "HAS_GUSTS": True,
            "gust_tile": self._gusts,
            "gust_placement": _laid(wind, _GUST_TILE_M, origin, _GUST_DRIFT * time),
            "gust_mix": (scene.wind.gustiness, scene.wind.gustiness * slicks),
            "log2_gust_texel": math.log2(_GUST_TILE_M[1] / _GUST_SIDE),
        }

    def lace_inputs(self, scene: Scene, time: float, ground: Floats, quality: Quality) -> Inputs:
        """For `foam/cover.glsl`."""
        wind = scene_wind(scene)
        self._lace.filter = quality.mip_filter
        width = 12.0 + 1.0 * wind.speed  # m. Larger breakers leave a coarser lace.
        streaking = float(np.interp(wind.speed, _STREAKS_GROW_BY, (0, _MOST_STREAKING)))
        tile = (width * (1.1 + 0.7 * streaking), width)
        return {
            "HAS_BUBBLES": quality.has_fine_detail,
            "lace_tile": self._lace,
            "lace_placement": _laid(wind, tile, ground, _FOAM_DRIFT * time),
            "lace_mix": (math.cos(streaking), math.sin(streaking)),
            "log2_lace_texel": math.log2(width / _LACE_SIDE),
        }

    def noise_inputs(self, ground: Floats) -> Inputs:
        """For `lib/noise.glsl`."""
        turn = np.array([[0.8, 0.6], [-0.6, 0.8]])
        return {
            "patch_placement": placement(np.eye(2) / _WEED_TILE_M, ground, _STRAIN),
            "grain_placement": placement(turn / _SAND_TILE_M, ground, _STRAIN),
        }

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    @functools.cached_property
    def _gusts(self) -> moderngl.Texture:
        return pattern_texture(self._resources, _gust_channels())

    @functools.cached_property
    def _lace(self) -> moderngl.Texture:
        return pattern_texture(self._resources, _lace_channels())


def _laid(wind: Breeze, tile: tuple[float, float], origin: Floats, seconds_blown: float) -> Floats:
    axes = np.array([-towards(wind.direction), towards(wind.direction + 90)])
    drifted = origin - axes[0] * wind.speed * seconds_blown
    return placement(axes / np.array(tile)[:, None], drifted, _STRAIN)


@functools.cache
def _gust_channels() -> Floats:
    """Factors on the roughness, each with a mean of 1: gusts, then slicks."""
    gusts = np.exp(_GUST_CONTRAST * fractal(_GUST_SIDE, (2, 70), 1.2, seed=1))
    # Slicks wind along the lines where a slow current converges, here and there.
    lines = fractal(_GUST_SIDE, (3, 40), 1.9, seed=2, stretch=0.45)
    widths = np.maximum(0.16 + 0.22 * fractal(_GUST_SIDE, (2, 12), 1.0, seed=3), 1e-3)
    slicks = 1 - (1 - _SLICK_ROUGHNESS) * np.exp(-((lines / widths) ** 2))
    return np.array([gusts / gusts.mean(), slicks / slicks.mean(), 0 * gusts, 0 * gusts])


@functools.cache
def _lace_channels() -> Floats:
    """Lace and streaks, which are standard normal, and then their squares."""
    side = _LACE_SIDE
    swirls = [3.8 * fractal(side, (8, 50), 1.5, seed) for seed in (4, 5)]
    nets = []
    for count, strength in _LACE_NETS.items():
        nearest, second = cells(side, count, seed=count)
        # Bubbles burst from the middle of a raft outward, and leave round holes in a net.
        nets.append(strength * (np.exp(-5 * (second - nearest)) + 0.5 * nearest))
    net = np.max(nets, axis=0) + 0.35 * np.sum(nets, axis=0)
    lace = gaussian(bent(net, *swirls) + 0.15 * fractal(side, (6, 220), 0.75, seed=9))
    streaks = fractal(side, (4, 200), 0.85, seed=10, stretch=7)
    return np.array([lace, streaks, lace**2, streaks**2])

"""The patterns on the water: gusts, slicks, and the lace of foam."""

import functools
import math

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.render.patterns import bent, cells, fractal, gaussian, pattern_texture, seeded_place
from ocean.render.plan import FramePlan
from ocean.waves.physics import towards
from ocean.waves.warp import Placement, placement
from ocean.waves.wind import Breeze, scene_wind

_GUST_SIDE, _LACE_SIDE = 256, 512
_GUST_TILE_M = (2600.0, 1700.0)  # Along the wind, and across it.
_GUST_CONTRAST = 0.7  # The deviation of the logarithm of the roughness.
_GUST_DRIFT, _FOAM_DRIFT = 0.35, 0.02  # Shares of the wind's speed.
_SLICK_ROUGHNESS = 0.08
_SLICKS_TORN_BY = (3.0, 9.0)  # m/s
_STREAKS_GROW_BY = (7.0, 20.0)  # m/s
_MOST_STREAKING = math.radians(32)
_LACE_NETS = {16: 1.0, 32: 0.85, 64: 0.6}  # The strength of a net of that many cells a side.
_STRAIN = 0.1


class Markings:
    """Holds the patterns, and lays them along a scene's wind."""

    def __init__(self, device: Device) -> None:
        self._resources = Resources(device.ctx)

    def gust_inputs(self, plan: FramePlan) -> Inputs:
        """For `water/gusts.glsl`."""
        scene = plan.scene
        wind = scene_wind(scene)
        if not (wind.speed and scene.wind.gustiness):
            return {"HAS_GUSTS": False}
        self._gusts.filter = plan.quality.mip_filter
        slicks = 1 - _ramp(wind.speed, *_SLICKS_TORN_BY)
        origin = plan.view.ground + seeded_place(scene.seed) * _GUST_TILE_M
        return {
            "HAS_GUSTS": True,
            "gust_tile": self._gusts,
            "gust_placement": _laid(wind, _GUST_TILE_M, origin, _GUST_DRIFT * plan.time),
            "gust_mix": (scene.wind.gustiness, scene.wind.gustiness * slicks),
            "log2_gust_texel": math.log2(_GUST_TILE_M[1] / _GUST_SIDE),
        }

    def lace_inputs(self, plan: FramePlan) -> Inputs:
        """For `foam/cover.glsl`."""
        wind, quality = scene_wind(plan.scene), plan.quality
        self._lace.filter = quality.mip_filter
        width = 12.0 + 1.0 * wind.speed  # m. Larger breakers leave a coarser lace.
        streaking = _MOST_STREAKING * _ramp(wind.speed, *_STREAKS_GROW_BY)
        tile = (width * (1.1 + 0.7 * streaking), width)
        return {
            "HAS_BUBBLES": quality.has_fine_detail,
            "lace_tile": self._lace,
            "lace_placement": _laid(wind, tile, plan.view.ground, _FOAM_DRIFT * plan.time),
            "lace_mix": (math.cos(streaking), math.sin(streaking)),
            "log2_lace_texel": math.log2(width / _LACE_SIDE),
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


def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0), 1)


def _laid(
    wind: Breeze, tile: tuple[float, float], origin: Floats, seconds_blown: float
) -> Placement:
    """With the tile's rows running downwind."""
    east, south = (-towards(wind.direction)).tolist()
    (x, z), blown = origin.tolist(), wind.speed * seconds_blown
    from_world = ((east / tile[0], south / tile[0]), (south / tile[1], -east / tile[1]))
    return placement(from_world, (x - east * blown, z - south * blown), _STRAIN)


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

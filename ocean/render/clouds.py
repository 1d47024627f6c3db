"""The clouds stage: one drifting layer, with its shadows."""

import functools
import math
from statistics import NormalDist

import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Slot
from ocean.gpu.shader import Inputs
from ocean.lattice.stepper import run_kernel
from ocean.render.patterns import (
    cells,
    fractal,
    gaussian,
    pattern_texture,
    seeded_place,
    standardised,
)
from ocean.render.quality import Quality
from ocean.render.targets import Sketch
from ocean.render.view import View
from ocean.scene import Scene
from ocean.waves.physics import towards
from ocean.waves.warp import placement
from ocean.waves.wind import fine_slope_covariance, scene_wind

_SIDE, _SHADOW_SIDE = 512, 256
_TILE_BASES = 9.0  # The tile's width over the height of the clouds' base.
_THICKNESS_BASES = 0.36
_WIND_ALOFT, _LEAST_DRIFT = 1.5, 3.0  # Against the wind at 10 m, and in m/s.
_BLUR_PER_SLOPE = 0.5  # Of their reflection, as a share of the dome's width.
_BLUR_TEXELS, _FEWEST_DOME_TEXELS = 4.0, 64
_BILLOW_SHARES = {32: 1.0, 64: 0.6, 128: 0.35}  # By how many lie along a side of the tile.
_USUAL_ROWS = 720
_STRAIN = 0.08
_OVERCAST_GAP = 1e-4  # The share of a full overcast that is still open.


class CloudStage:
    """Whatever is lit reads its shadows, and the sky reads `cloud_view`."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self._tile = pattern_texture(self._resources, _cloud_channels())
        self._shadows = self._resources.texture((_SHADOW_SIDE, _SHADOW_SIDE), "f1")
        self._shadows.repeat_x = self._shadows.repeat_y = True
        self._shadows_for: object = None
        self._view: Slot[Sketch] = self._resources.own(Slot())
        self._dome: Slot[Sketch] = self._resources.own(Slot())

    def update(
        self, scene: Scene, time: float, view: View, quality: Quality, inputs: Inputs
    ) -> Inputs:
        """Inputs for the shaders in `clouds/`."""
        layer = self._layer_inputs(scene, time, view.ground)
        self._tile.filter = quality.mip_filter
        if scene.sky != self._shadows_for:
            run_kernel(self._device, "clouds/shadows.comp", self._shadows, {**inputs, **layer})
            self._shadows_for = scene.sky
        key = (view.size, max(quality.cloud_pixels * min(view.size[1] / _USUAL_ROWS, 1), 1))
        sketch = self._view.hold(key, lambda: Sketch(self._device, *key))
        marching = {**inputs, **layer, "cloud_steps": quality.cloud_steps}
        sketch.fill("clouds/view.frag", {**marching, "HAS_WISPS": quality.has_fine_detail})

        blur = _BLUR_PER_SLOPE * math.sqrt(np.trace(fine_slope_covariance(scene)))
        wanted = 2 ** round(math.log2(_BLUR_TEXELS / (blur + 1e-6)))
        texels = min(max(wanted, _FEWEST_DOME_TEXELS), quality.dome_texels)
        dome = self._dome.hold((texels,), lambda: Sketch(self._device, (texels, texels)))
        dome.fill("clouds/dome.frag", marching)
        return {
            **layer,
            "cloud_view": sketch.texture,
            "cloud_dome": dome.texture,
            "cloud_blur": blur,
            "dome_texels": min(2 * texels, quality.dome_texels),
            "cloud_shadows": self._shadows,
        }

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _layer_inputs(self, scene: Scene, time: float, ground: Floats) -> Inputs:
        sky, wind = scene.sky, scene_wind(scene)
        width = _TILE_BASES * sky.cloud_altitude
        drift = towards(wind.direction) * max(_WIND_ALOFT * wind.speed, _LEAST_DRIFT) * time
        seeded = seeded_place(scene.seed) * width
        clear = min(max(1 - sky.cloud_cover, _OVERCAST_GAP), 1 - 1e-9)
        return {
            "HAS_CLOUDS": True,
            "HAS_WISPS": False,
            "cloud_tile": self._tile,
            "cloud_placement": placement(np.eye(2) / width, ground + drift + seeded, _STRAIN),
            "cloud_thickness": _THICKNESS_BASES * sky.cloud_altitude,
            "cloud_threshold": NormalDist().inv_cdf(clear),
            "log2_cloud_texel": math.log2(width / _SIDE),
        }


@functools.cache
def _cloud_channels() -> Floats:
    """Where clouds stand, and three patterns of billows that take turns with height."""
    puffs = [share * cells(_SIDE, count, count)[0] ** 2 for count, share in _BILLOW_SHARES.items()]
    heaps = -standardised(np.sum(puffs, axis=0))
    clumps = -standardised(cells(_SIDE, 16, seed=12)[0])
    plan = gaussian(fractal(_SIDE, (2, 190), 1.42, seed=11) + 0.3 * clumps)
    return np.array([plan, heaps, np.roll(heaps.T, 77, 0), np.roll(heaps[::-1], 190, 1)])

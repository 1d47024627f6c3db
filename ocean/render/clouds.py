"""The clouds stage: one drifting layer, with its shadows."""

import math
from statistics import NormalDist

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Slot
from ocean.gpu.shader import Inputs
from ocean.lattice.stepper import run_kernel
from ocean.render.cloud_tile import TILE_TEXELS, WIND_ALOFT, cloud_tile, cloudy_rows, view_shrink
from ocean.render.patterns import seeded_place
from ocean.render.plan import FramePlan
from ocean.render.targets import Sketch
from ocean.scene import Scene
from ocean.waves.physics import towards
from ocean.waves.warp import placement, square_tiles
from ocean.waves.wind import scene_wind

_SHADOW_SIDE = 256
_TILE_BASES = 9.0  # The tile's width over the height of the clouds' base.
_THICKNESS_BASES = 0.36
_LEAST_DRIFT = 3.0  # m/s
_STRAIN = 0.08
_OVERCAST_GAP = 1e-4  # The share of a full overcast that is still open.


class CloudStage:
    """Whatever is lit reads its shadows, and the sky reads `cloud_view`."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self._tile = cloud_tile(self._resources)
        self._shadows = self._resources.texture((_SHADOW_SIDE, _SHADOW_SIDE), "f1")
        self._shadows.repeat_x = self._shadows.repeat_y = True
        self._shadows_for: object = None
        self._view: Slot[Sketch] = self._resources.own(Slot())

    def update(self, plan: FramePlan, inputs: Inputs) -> Inputs:
        """Inputs for the shaders in `clouds/`."""
        sky = plan.scene.sky
        layer = self._layer_inputs(plan.scene, plan.time, plan.view.ground)
        self._tile.filter = plan.quality.mip_filter
        if sky is not self._shadows_for and sky != self._shadows_for:
            run_kernel(self._device, "clouds/shadows.comp", self._shadows, {**inputs, **layer})
        self._shadows_for = sky
        return {**layer, "cloud_shadows": self._shadows}

    def in_view(self, plan: FramePlan, inputs: Inputs) -> Inputs:
        """March them as the camera sees them. Gives `cloud_view`."""
        key = (plan.view.size, view_shrink(plan.view, plan.quality))
        sketch = self._view.hold(key, lambda: Sketch(self._device, *key))
        marching = {
            "cloud_steps": plan.quality.cloud_steps,
            "HAS_WISPS": plan.quality.has_fine_detail,
        }
        sketch.target.clear(alpha=1.0)
        rows = cloudy_rows(sketch, plan.view, plan.scene.sky.cloud_altitude)
        sketch.fill("clouds/view.frag", {**inputs, **marching}, rows=rows)
        return {"cloud_view": sketch.texture}

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _layer_inputs(self, scene: Scene, time: float, ground: Floats) -> Inputs:
        sky, wind = scene.sky, scene_wind(scene)
        width = _TILE_BASES * sky.cloud_altitude
        drift = towards(wind.direction) * max(WIND_ALOFT * wind.speed, _LEAST_DRIFT) * time
        origin = ground + drift + seeded_place(scene.seed) * width
        clear = min(max(1 - sky.cloud_cover, _OVERCAST_GAP), 1 - 1e-9)
        return {
            "HAS_CLOUDS": True,
            "HAS_WISPS": False,
            "IS_BANK": False,
            "nearest_cloud": 0.0,
            "cloud_tile": self._tile,
            "cloud_placement": placement(square_tiles(width), origin.tolist(), _STRAIN),
            "cloud_thickness": _THICKNESS_BASES * sky.cloud_altitude,
            "cloud_threshold": NormalDist().inv_cdf(clear),
            "log2_cloud_texel": math.log2(width / TILE_TEXELS),
        }

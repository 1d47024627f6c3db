"""Spray that a gale tears from breaking crests, as puffs in nested squares around the camera."""

import moderngl
import numpy as np

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.render.plan import FramePlan
from ocean.waves.physics import towards
from ocean.waves.wind import scene_wind

LEAST_SPRAY_WIND = 13.0  # m/s

_FULL_SPRAY_WIND = 24.0  # m/s
_SQUARES_M = (70.0, 220.0, 700.0)
_PUFFS_A_SQUARE = 4096
_PUFFS_A_GROUP = 64  # These two are also in foam/puffs.comp.
_LOOP_SECONDS = 64.0


class SprayStage:
    """Works each puff out once, which its six vertices then share."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self._puffs = self._resources.texture((_PUFFS_A_SQUARE, 2 * len(_SQUARES_M)))

    def draw(self, plan: FramePlan, inputs: Inputs) -> None:
        """Blend it over the bound radiance."""
        count = _PUFFS_A_SQUARE // (1 if plan.quality.has_fine_detail else 2)
        self._blow(plan, count, inputs)
        self._device.ctx.enable_only(moderngl.BLEND)
        self._device.ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        program = self._device.program("foam/spray.vert", "foam/spray.frag", inputs)
        for index, side in reversed(list(enumerate(_SQUARES_M))):
            if plan.view.height < side / 2:
                square = {"puffs": self._puffs, "square_index": index}
                program.draw({**inputs, **square}, vertices=6 * count)

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _blow(self, plan: FramePlan, count: int, inputs: Inputs) -> None:
        wind = scene_wind(plan.scene)
        strength = np.interp(wind.speed, (LEAST_SPRAY_WIND, _FULL_SPRAY_WIND), (0, 1))
        blowing = {
            "wind_velocity": -towards(wind.direction) * wind.speed,
            "spray_density": strength * _PUFFS_A_SQUARE / count,  # Fewer are each as much denser.
            "spray_time": plan.time % _LOOP_SECONDS,
            "squares": np.array([(*-plan.view.ground / side % 1, side) for side in _SQUARES_M]),
            "target": self._puffs,
        }
        groups = (count // _PUFFS_A_GROUP, len(_SQUARES_M))
        self._device.compute("foam/puffs.comp", groups, {**inputs, **blowing})

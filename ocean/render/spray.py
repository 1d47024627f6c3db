"""Spray that a gale tears from breaking crests, as puffs in nested squares around the camera."""

import moderngl
import numpy as np

from ocean.gpu.device import Device
from ocean.gpu.shader import Inputs
from ocean.render.plan import FramePlan
from ocean.waves.physics import towards
from ocean.waves.wind import scene_wind

LEAST_SPRAY_WIND = 13.0  # m/s

_FULL_SPRAY_WIND = 24.0  # m/s
_SQUARES_M = (70.0, 220.0, 700.0)
_PUFFS_A_SQUARE = 4000
_LOOP_SECONDS = 64.0  # As in foam/spray.vert.


def draw_spray(device: Device, plan: FramePlan, inputs: Inputs) -> None:
    """Blend it over the bound radiance."""
    wind, view = scene_wind(plan.scene), plan.view
    thinning = 1 if plan.quality.has_fine_detail else 2  # Fewer puffs, and each as much denser.
    blowing = {
        **inputs,
        "wind_velocity": -towards(wind.direction) * wind.speed,
        "spray_density": np.interp(wind.speed, (LEAST_SPRAY_WIND, _FULL_SPRAY_WIND), (0, thinning)),
        "spray_time": plan.time % _LOOP_SECONDS,
    }
    device.ctx.enable_only(moderngl.BLEND)
    device.ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
    program = device.program("foam/spray.vert", "foam/spray.frag", blowing)
    for index, side in reversed(list(enumerate(_SQUARES_M))):
        if view.height < side / 2:
            square = {"square_index": index, "square_side": side}
            shift = {"square_shift": -view.ground / side % 1}
            program.draw({**blowing, **square, **shift}, vertices=6 * _PUFFS_A_SQUARE // thinning)

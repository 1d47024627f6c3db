"""Falling rain, as streaks in nested boxes that repeat through the world around the camera."""

import math

import moderngl
import numpy as np

from ocean.gpu.device import Device
from ocean.gpu.shader import Inputs
from ocean.render.plan import FramePlan
from ocean.scene.ripples import Ripples
from ocean.waves.physics import towards
from ocean.waves.wind import scene_wind

_BOX_SIDES_M = (3.0, 8.0, 21.0)
_FALL_SPEED = 7.0  # m/s, for drops of 2.5 mm
_WIND_SHARE = 0.6  # Of the wind at 10 m, near the water.
_LEAST_DRIFT = 0.3  # m/s. With none, each drop would fall down the same line for ever.
_MOST_STREAKS = 7000  # In a box.
_CLOUD_BASE_M = 1500.0
# The lattice shows the large drops alone. For each of them, this many fall in all.
_DROPS_PER_RING = 150.0


def draw_streaks(device: Device, plan: FramePlan, ripples: Ripples, inputs: Inputs) -> None:
    """Blend the rain over the bound radiance."""
    scene, time, view = plan.scene, plan.time, plan.view
    if view.height > _CLOUD_BASE_M:
        return
    wind = scene_wind(scene)
    east, south = -towards(wind.direction) * max(_WIND_SHARE * wind.speed, _LEAST_DRIFT)
    velocity = np.array([east, -_FALL_SPEED, south])
    half_side = math.inf if ripples.boundary == "wrap" else ripples.size / 2
    falling = {
        **inputs,
        "rain_velocity": velocity,
        "rain_patch": (*(ripples.center - view.ground), min(half_side, 1e30)),
        "rain_seed": scene.seed,
    }
    device.ctx.enable_only(moderngl.BLEND)
    device.ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
    program = device.program("rain/streak.vert", "rain/streak.frag", falling)
    drops_per_m3 = _DROPS_PER_RING * ripples.rain / _FALL_SPEED
    for index, side in enumerate(_BOX_SIDES_M):
        drops = drops_per_m3 * side**3 / len(_BOX_SIDES_M)
        count = math.ceil(min(drops, _MOST_STREAKS * math.sqrt(min(drops_per_m3 / 200, 1))))
        box = {
            "box_index": index,
            "box_side": side,
            "box_shift": (velocity * time - view.camera.position) / side % 1,
        }
        program.draw({**falling, **box}, vertices=6 * count)

"""Falling rain, as streaks in nested boxes that repeat through the world around the camera."""

import math

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.environment.wind import scene_wind, velocity
from ocean.gpu import QUAD_VERTICES, Device, Mesh, quad_indices
from ocean.gpu.state import TRANSLUCENT
from ocean.render.core.bindings.screen import Screen
from ocean.render.core.bindings.sky import Light
from ocean.render.core.context import ViewContext
from ocean.scene.ripples import Ripples
from ocean.waves.physics import towards

_BOX_SIDES_M = (3.0, 8.0, 21.0)
_FALL_SPEED = 7.0  # m/s, for drops of 2.5 mm
_WIND_SHARE = 0.6  # Of the wind at 10 m, near the water.
_LEAST_DRIFT = 0.3  # m/s. With none, each drop would fall down the same line for ever.
_MOST_STREAKS = 7000  # In a box.
_DOWNPOUR_PER_M3 = 200.0  # Thinner rain gets fewer streaks than that.
_ENDLESS_M = 1e30
_CLOUD_BASE_M = 1500.0
# The grid shows the large drops alone. For each of them, this many fall in all.
_DROPS_PER_RING = 150.0


def draw_rain(
    ctx: ViewContext,
    radiance: moderngl.Framebuffer,
    ripples: Ripples,
    screen: Screen,
    light: Light,
) -> None:
    """Blend streaks over the radiance, above the patch of ripples that has `rain`."""
    streaks = ctx.buffers.get("rain", _streak_mesh)
    view, wind = ctx.view, scene_wind(ctx.scene)
    if view.height > _CLOUD_BASE_M:
        return
    east, south = -towards(wind.direction) * max(_WIND_SHARE * wind.speed, _LEAST_DRIFT)
    falling = np.array([east, -_FALL_SPEED, south])
    fallen = np.insert(ctx.wind.run(ctx.time, _drift), 1, -_FALL_SPEED * ctx.time)
    half_side = _ENDLESS_M if ripples.boundary == "wrap" else ripples.size / 2
    for index, side in enumerate(_BOX_SIDES_M):
        streaks.draw(
            radiance,
            "particles/rain.frag",
            TRANSLUCENT,
            range(QUAD_VERTICES * _streak_count(ripples, side)),
            (screen, light),
            rain_velocity=falling,
            rain_patch=(*(ripples.center - view.origin_xz), half_side),
            rain_seed=ctx.scene.seed,
            box_index=index,
            box_side=side,
            box_shift=(fallen - view.camera.position) / side % 1,
        )


def _streak_mesh(device: Device) -> Mesh:
    return Mesh(device, "particles/rain.vert", indices=quad_indices(_MOST_STREAKS))


def _drift(speeds: Floats, ways: Floats) -> Floats:
    return velocity(np.maximum(_WIND_SHARE * speeds, _LEAST_DRIFT), ways)


def _streak_count(ripples: Ripples, box_side: float) -> int:
    drops_per_m3 = _DROPS_PER_RING * ripples.rain / _FALL_SPEED
    drops = drops_per_m3 * box_side**3 / len(_BOX_SIDES_M)
    most = _MOST_STREAKS * math.sqrt(min(drops_per_m3 / _DOWNPOUR_PER_M3, 1))
    return math.ceil(min(drops, most))

"""The water stage: shades each pixel where the surface stage found water."""

import functools

import moderngl

from ocean.gpu.device import Device
from ocean.gpu.shader import Inputs
from ocean.render.quality import Quality
from ocean.render.targets import Targets
from ocean.scene import Scene
from ocean.waves.wind import fine_slope_covariance


@functools.lru_cache(maxsize=4)
def water_inputs(scene: Scene, quality: Quality) -> Inputs:
    """For the shaders in `water/`."""
    (xx, xz), (_, zz) = fine_slope_covariance(scene).tolist()
    return {
        "fine_slope_covariance": (xx, zz, xz),
        "water_colour": scene.water.colour,
        "water_clarity": scene.water.clarity,
        "filter_pixels": quality.filter_pixels,
        "filter_taps": quality.filter_taps,
    }


def draw_water(device: Device, defines: dict[str, int], inputs: Inputs) -> None:
    """Shade the water into the bound target."""
    device.ctx.depth_func = ">"
    device.screen_program("water/water.frag", **defines).fill(inputs)


def draw_normals(device: Device, targets: Targets, defines: dict[str, int], inputs: Inputs) -> None:
    """Write the normals that `draw_water` shades with into the `normals` target."""
    targets.normals.use()
    device.ctx.enable_only(moderngl.DEPTH_TEST)
    device.ctx.depth_func = ">"
    device.screen_program("water/normal.frag", **defines).fill(inputs)

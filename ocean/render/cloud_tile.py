"""What the layer of clouds and the cloud banks share."""

import functools
import math

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.render.patterns import cells, fractal, gaussian, pattern_texture, standardised
from ocean.render.quality import Quality
from ocean.render.targets import Sketch, Targets
from ocean.render.view import View

TILE_TEXELS = 512
WIND_ALOFT = 1.5  # Against the wind at 10 m.

_BILLOW_SHARES = {32: 1.0, 64: 0.6, 128: 0.35}  # By how many lie along a side of the tile.
_USUAL_ROWS = 720
_ROWS_UNDER_HORIZON = 3  # For clouds/view.frag to repeat it in.


def cloud_tile(resources: Resources) -> moderngl.Texture:
    """For `clouds/density.glsl`."""
    return pattern_texture(resources, _cloud_channels())


def view_shrink(view: View, quality: Quality) -> float:
    """How many pixels apart the rays through the clouds are."""
    return max(quality.cloud_pixels * min(view.size[1] / _USUAL_ROWS, 1), 1)


def cloudy_rows(sketch: Sketch, view: View, cloud_base: float) -> int:
    """How many from the top can show clouds. A software driver pays for every ray, even a miss."""
    rows = sketch.texture.height
    if view.height >= cloud_base:
        return rows
    return min(math.ceil(view.sky_share * rows) + _ROWS_UNDER_HORIZON, rows)


def lay_clouds_over(device: Device, targets: Targets, inputs: Inputs, with_sky: bool) -> None:
    """Blend `cloud_view` over the radiance."""
    targets.radiance.use()
    device.ctx.enable_only(moderngl.BLEND | (0 if with_sky else moderngl.DEPTH_TEST))
    device.ctx.blend_func = moderngl.ONE, moderngl.SRC_ALPHA
    device.ctx.depth_func = ">"
    device.fill("clouds/over.frag", inputs)


@functools.cache
def _cloud_channels() -> Floats:
    """Where clouds stand, and three patterns of billows that take turns with height."""
    puffs = [
        share * cells(TILE_TEXELS, count, count)[0] ** 2 for count, share in _BILLOW_SHARES.items()
    ]
    heaps = -standardised(np.sum(puffs, axis=0))
    clumps = -standardised(cells(TILE_TEXELS, 16, seed=12)[0])
    plan = gaussian(fractal(TILE_TEXELS, (2, 190), 1.42, seed=11) + 0.3 * clumps)
    return np.array([plan, heaps, np.roll(heaps.T, 77, 0), np.roll(heaps[::-1], 190, 1)])

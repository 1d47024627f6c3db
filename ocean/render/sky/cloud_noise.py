"""The texture that gives the layer of clouds and the cloud banks their shapes."""

import functools

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Resources
from ocean.render.core.patterns import (
    fractal,
    pattern_texture,
    standardised,
    to_normal_distribution,
    worley,
)

CLOUD_NOISE_TEXELS = 512

_BILLOW_SHARES = {32: 1.0, 64: 0.6, 128: 0.35}  # By how many lie along a side of the tile.


def cloud_noise(resources: Resources) -> moderngl.Texture:
    """A coverage map, and three patterns of shape noise that take turns with height."""
    return pattern_texture(resources, _cloud_channels())


@functools.cache
def _cloud_channels() -> Floats:
    side = CLOUD_NOISE_TEXELS
    puffs = [share * worley(side, count, count)[0] ** 2 for count, share in _BILLOW_SHARES.items()]
    heaps = -standardised(np.sum(puffs, axis=0))
    clumps = -standardised(worley(side, 16, seed=12)[0])
    coverage = to_normal_distribution(fractal(side, (2, 190), 1.42, seed=11) + 0.3 * clumps)
    return np.array([coverage, heaps, np.roll(heaps.T, 77, 0), np.roll(heaps[::-1], 190, 1)])

"""The textures that give clouds their shapes."""

import functools
import itertools

import moderngl
import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Floats
from ocean.cache import stored
from ocean.gpu import Bindings, Device, ResourceOwner
from ocean.progress import slow
from ocean.render.core.quality import Quality
from ocean.render.textures.patterns import (
    as_texels,
    domain_warp,
    fractal,
    power_law,
    standardised,
    to_normal_distribution,
    worley,
)

COVERAGE_TEXELS, BILLOW_TEXELS = 512, 128
BILLOW_RANGE = 7.0  # The deviations from the least that a byte holds to the most.

_BILLOW_SHARES = {4: 1.0, 8: 0.6, 16: 0.32, 32: 0.16}  # By how many lie along a side of the cube.
# Finer billows repeat in the cube. That does not show, and is quicker to make.
_MOST_UNREPEATED = 8
_WISP_BAND, _WISP_SHARE = (3, 26), 0.1


class CloudNoise(Bindings, glsl="sky/cloud_noise.glsl"):
    """A map of where clouds are, and a cube of the billows on them."""

    coverage_map: moderngl.Texture
    billow_cube: moderngl.Texture3D


class CloudTextures(ResourceOwner):
    """Layers and banks share them."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._coverage = self._resources.pattern(_coverage_channels())
        self._billows = self._resources.pattern(_billows())

    def prepare(self, quality: Quality) -> CloudNoise:
        """Filtered for a quality."""
        self._coverage.filter = self._billows.filter = quality.mip_filter
        return CloudNoise(coverage_map=self._coverage, billow_cube=self._billows)


@functools.cache
@slow("Making clouds")
@stored
def _coverage_channels() -> Floats:
    """Cumuli, weather, cells and fibres. Each is standard normal."""
    side = COVERAGE_TEXELS
    swirls = [fractal(side, (3, 40), 1.9, seed) for seed in (21, 22)]
    cumuli = fractal(side, (7, 75), 1.55, seed=11)
    weather = fractal(side, (1, 30), 1.75, seed=13, stretch=1.5)
    cells = -standardised(worley(side, 64, seed=12)[0]) + 0.7 * fractal(side, (20, 200), 1, 14, 2)
    cells = domain_warp(cells, 3 * swirls[0], 3 * swirls[1])
    strands = fractal(side, (5, 220), 1.0, seed=15, stretch=6)
    fibres = domain_warp(strands, 4 * swirls[1], 3.5 * swirls[0])
    return as_texels([cumuli, to_normal_distribution(weather), standardised(cells), fibres])


@functools.cache
@slow("Making clouds")
@stored
def _billows() -> NDArray[np.uint8]:
    """Domes upon domes, as on a cauliflower."""
    half, most = BILLOW_TEXELS // 2, _MOST_UNREPEATED
    octaves = _BILLOW_SHARES.items()
    coarse = sum(share * _domes(count, BILLOW_TEXELS) for count, share in octaves if count <= most)
    fine = sum(share * _domes(count // 2, half) for count, share in octaves if count > most)
    fine += _WISP_SHARE * np.std(coarse) * _wisps(half)
    shares = 0.5 - standardised(coarse + np.tile(fine, (2, 2, 2))) / BILLOW_RANGE
    return np.asarray(255 * shares.clip(0, 1), np.uint8)


def _wisps(side: int) -> Floats:
    """Fine turbulence, which frays a cloud's edge."""
    cycles = np.fft.fftfreq(side) * side
    lengths = np.sqrt(cycles[:, None, None] ** 2 + cycles[:, None] ** 2 + cycles**2)
    phases = np.random.Generator(np.random.PCG64(3)).random(lengths.shape)
    modes = power_law(lengths, _WISP_BAND, 1.6) * np.exp(2j * np.pi * phases)
    return standardised(np.fft.ifftn(modes).real)


def _domes(count: int, side: int) -> Floats:
    """The squared distance to the nearest of `count`³ scattered points, in cells."""
    random = np.random.Generator(np.random.PCG64(count + side))
    points, width = random.random((3, count, count, count), np.float32), side // count
    within = ((np.arange(width, dtype=np.float32) + 0.5) / width)[:, None, None, None]
    nearest = np.full((width, width, width, count, count, count), np.inf, np.float32)
    for step in itertools.product((-1, 0, 1), repeat=3):
        neighbours = np.roll(points, np.negative(step), (1, 2, 3))
        x, y, z = ((each + by - within) ** 2 for each, by in zip(neighbours, step, strict=True))
        np.minimum(nearest, x[:, None, None] + y[:, None] + z, out=nearest)
    return nearest.transpose(3, 0, 4, 1, 5, 2).reshape(side, side, side)

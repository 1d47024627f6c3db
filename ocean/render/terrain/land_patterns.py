"""The patterns of rock and foliage, which stand in for what is too small for a heightmap."""

import enum
import functools

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.cache import stored
from ocean.gpu import Resources
from ocean.progress import slow
from ocean.render.textures.patterns import (
    as_texels,
    domain_warp,
    fractal,
    mosaic,
    standardised,
    worley,
)

PATTERN_TEXELS = 512

_FRACTURES = {4: 1.0, 8: 0.62, 16: 0.36, 32: 0.17}  # The relief of that many blocks a side.
_CRACK_WIDTH = 0.035  # Of a block.
_FACE_TILT = 1.5  # How far each face leans as a whole, against the slopes within it.
_CROWNS = 16  # Along a side.


class LandPattern(enum.IntEnum):
    """Each is a height, its slopes along the rows and across them, and how open it is to the sky.

    Each channel is standard normal.
    """

    ROCK = 0
    CANOPY = 1


def land_patterns(resources: Resources) -> moderngl.TextureArray:
    """Mipmapped and repeating, with a layer for each `LandPattern`."""
    texture: moderngl.TextureArray = resources.pattern(_texels())
    return texture


@functools.cache
@slow("Making rock and scrub")
@stored
def _texels() -> Floats:
    patterns = [[standardised(channel) for channel in each] for each in (_rock(), _canopy())]
    return np.array([as_texels(channels) for channels in patterns])


def _slopes(heights: Floats) -> list[Floats]:
    return [np.roll(heights, -1, axis) - np.roll(heights, 1, axis) for axis in (1, 0)]


def _rock() -> list[Floats]:
    """Blocks within blocks, with flat faces and sharp edges. Their cracks come and go."""
    side = PATTERN_TEXELS
    bends = [2.6 * fractal(side, (3, 120), 1.55, seed) for seed in (21, 22)]
    gaping = np.clip(0.45 + 0.6 * fractal(side, (4, 30), 1.0, seed=23), 0, 1.3)
    heights = 0.03 * fractal(side, (8, 250), 1.2, seed=24)
    openness = 0.1 * fractal(side, (4, 250), 0.6, seed=25)
    tilts = np.zeros((2, side, side))
    for count, relief in _FRACTURES.items():
        faces = np.random.Generator(np.random.PCG64(count)).normal(size=(2, count, count))
        tilts += [
            relief**0.4 * domain_warp(mosaic(side, each, count + 1), *bends) for each in faces
        ]
        nearest, second = worley(side, count, seed=count + 1)
        inward = domain_warp(second - nearest, *bends)
        gaping = np.roll(gaping, side // 3, axis=(0, 1))
        crack = gaping * np.exp(-inward / _CRACK_WIDTH)
        heights = heights + relief * (np.minimum(inward, 0.55) - 0.06 * crack)
        openness = openness + relief**0.5 * (0.15 * inward - crack)
    slopes = standardised(np.array(_slopes(heights))) + _FACE_TILT * standardised(tilts)
    return [heights, *slopes, openness]


def _canopy() -> list[Floats]:
    """Domes, which are made of smaller domes."""
    side = PATTERN_TEXELS
    bends = [2.0 * fractal(side, (6, 90), 1.3, seed) for seed in (26, 27)]
    domes = sum(
        -(domain_warp(worley(side, _CROWNS * finer, seed=finer)[0], *bends) ** 2) / finer**0.9
        for finer in (1, 2, 4)
    )
    heights: Floats = domes + 0.035 * fractal(side, (3, 250), 0.7, seed=28)
    return [heights, *_slopes(heights), heights]

"""A tile of fractal noise, for the fine detail of whatever needs some."""

import enum
import functools

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.cache import stored
from ocean.gpu import Device, ResourceOwner, Resources
from ocean.render.core.bindings.screen import Noise
from ocean.render.core.context import ViewContext
from ocean.render.textures.patterns import (
    as_texels,
    cycles_per_side,
    fractal,
    power_law,
    standardised,
    worley,
)
from ocean.waves.warp import square_tiles, tile_transform

NOISE_TEXELS = 256

_BAND = (4, 80)  # cycles a side
_FALL_OFF = 1.3
# From metres to tiles, which are 140 m and 6 m wide. The second is turned off the axes.
_COARSE_TILES = square_tiles(140.0)
_FINE_TILES = ((0.8 / 6, 0.6 / 6), (-0.6 / 6, 0.8 / 6))
_STRAIN = 0.1
_PATCH_CONTRAST = 0.7  # The deviation of the factor's logarithm.
_IN_A_LINE = 0.08  # The factor there.
_CAPILLARY_BAND = (5, 75)  # cycles a side
_BILLOW_SHARES = {4: 0.8, 8: 1.0, 16: 0.62, 32: 0.36, 64: 0.2}  # By how many lie along a side.


class NoiseLayer(enum.IntEnum):
    """The patterns share one texture, since OpenGL promises a shader only 16."""

    FRACTAL = 0
    PATCHINESS = 1
    CAPILLARIES = 2
    BILLOWS = 3


class NoiseTile(ResourceOwner):
    """The one that shading reads."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._texture = noise_texture(self._resources)

    def prepare(self, ctx: ViewContext) -> Noise:
        """As it lies under a camera."""
        origin = ctx.view.origin_xz.tolist()
        self._texture.filter = ctx.quality.mip_filter
        return Noise(
            noise_tile=self._texture,
            coarse_noise_transform=tile_transform(_COARSE_TILES, origin, _STRAIN),
            fine_noise_transform=tile_transform(_FINE_TILES, origin, _STRAIN),
        )


def noise_texture(resources: Resources) -> moderngl.TextureArray:
    """Mipmapped and repeating, with a layer for each `NoiseLayer`."""
    texture: moderngl.TextureArray = resources.pattern(_texels())
    return texture


@functools.cache
@stored
def _texels() -> Floats:
    patterns = [
        _noise_channels(),
        _patchiness_channels(),
        _capillary_channels(),
        _billow_channels(),
    ]
    return np.array([as_texels(channels) for channels in patterns])


def _noise_channels() -> Floats:
    """A value, its slopes along x and z, and a second value. Each is standard normal."""
    along_x, along_z = cycles_per_side(NOISE_TEXELS)
    amplitudes = power_law(np.hypot(along_x, along_z), _BAND, _FALL_OFF)
    phases = np.random.Generator(np.random.PCG64(0)).random((2, *amplitudes.shape))
    first, second = amplitudes * np.exp(2j * np.pi * phases)
    fields = np.fft.irfft2([first, 1j * along_x * first, 1j * along_z * first, second])
    return np.array([standardised(field) for field in fields])


def _patchiness_channels() -> Floats:
    """Two factors with a mean of 1: patches, as of gusts, and winding lines, as of slicks."""
    patches = np.exp(_PATCH_CONTRAST * fractal(NOISE_TEXELS, (2, 70), 1.2, seed=1))
    contours = fractal(NOISE_TEXELS, (3, 40), 1.9, seed=2, stretch=0.45)
    widths = np.maximum(0.16 + 0.22 * fractal(NOISE_TEXELS, (2, 12), 1.0, seed=3), 1e-3)
    lines = 1 - (1 - _IN_A_LINE) * np.exp(-((contours / widths) ** 2))
    return np.array([patches / patches.mean(), lines / lines.mean(), 0 * lines, 0 * lines])


def _capillary_channels() -> Floats:
    """The two slopes of ripples that run along the rows, and the same a quarter period later.

    They come in packets, and each octave holds as much slope. Each pair's variances add up to 1.
    """
    cycles = np.fft.fftfreq(NOISE_TEXELS) * NOISE_TEXELS
    along, across = np.meshgrid(cycles, cycles)
    lengths = np.hypot(along, across)
    spreading = (0.5 + 0.5 * along / np.maximum(lengths, 1)) ** 2
    phases = np.random.Generator(np.random.PCG64(5)).random(lengths.shape)
    modes = power_law(lengths, _CAPILLARY_BAND, 1.8) * spreading * np.exp(2j * np.pi * phases)
    packets = np.exp(0.45 * fractal(NOISE_TEXELS, (2, 14), 0.8, seed=6))
    slopes = packets * np.fft.ifft2([1j * along * modes, 1j * across * modes])
    channels: Floats = np.concatenate([slopes.real, slopes.imag])
    return channels / float(np.sqrt(channels[:2].var(axis=(1, 2)).sum()))


def _billow_channels() -> Floats:
    """White water's domes upon domes, their slopes, and its drops. Each is standard normal."""
    nearest = {count: worley(NOISE_TEXELS, count, seed=count + 3)[0] for count in _BILLOW_SHARES}
    heights = -np.sum([share * nearest[count] ** 2 for count, share in _BILLOW_SHARES.items()], 0)
    slopes = [np.roll(heights, -1, axis) - np.roll(heights, 1, axis) for axis in (1, 0)]
    drops = fractal(NOISE_TEXELS, (30, 200), 0.4, seed=7)
    return np.array([standardised(each) for each in (heights, *slopes, drops)])

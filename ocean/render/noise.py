"""A tile of fractal noise, for the fine detail of whatever needs some."""

import functools

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.render.patterns import pattern_texture, standardised
from ocean.render.view import View
from ocean.waves.warp import placement, square_tiles

_SIDE = 256
_FEWEST_CYCLES, _MOST_CYCLES = 4, 80
_FALL_OFF = 1.3  # Amplitudes go as the frequency to minus this power.
# From metres to tiles, which are 140 m and 6 m wide. The second is turned off the axes.
_PATCH_TILES = square_tiles(140.0)
_GRAIN_TILES = ((0.8 / 6, 0.6 / 6), (-0.6 / 6, 0.8 / 6))
_STRAIN = 0.1


def noise_texture(resources: Resources) -> moderngl.Texture:
    """For `lib/noise.glsl`."""
    return pattern_texture(resources, _noise_tile())


@functools.lru_cache(maxsize=1)
def noise_inputs(view: View) -> Inputs:
    """The two layings of it over the world."""
    ground = view.ground.tolist()
    return {
        "patch_placement": placement(_PATCH_TILES, ground, _STRAIN),
        "grain_placement": placement(_GRAIN_TILES, ground, _STRAIN),
    }


@functools.cache
def _noise_tile() -> Floats:
    along_x, along_z = np.meshgrid(np.fft.rfftfreq(_SIDE) * _SIDE, np.fft.fftfreq(_SIDE) * _SIDE)
    cycles = np.hypot(along_x, along_z)
    amplitudes = np.maximum(cycles, 1) ** -_FALL_OFF * np.exp(-((cycles / _MOST_CYCLES) ** 2))
    amplitudes[cycles < _FEWEST_CYCLES] = 0
    phases = np.random.Generator(np.random.PCG64(0)).random((2, *cycles.shape))
    first, second = amplitudes * np.exp(2j * np.pi * phases)
    fields = np.fft.irfft2([first, 1j * along_x * first, 1j * along_z * first, second])
    return np.array([standardised(field) for field in fields])

"""A tile of fractal noise, for the fine detail of whatever needs some."""

import functools

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.resources import Resources
from ocean.render.patterns import pattern_texture, standardised

_SIDE = 256
_FEWEST_CYCLES, _MOST_CYCLES = 4, 80
_FALL_OFF = 1.3  # Amplitudes go as the frequency to minus this power.


def noise_texture(resources: Resources) -> moderngl.Texture:
    """For `lib/noise.glsl`."""
    return pattern_texture(resources, _noise_tile())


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

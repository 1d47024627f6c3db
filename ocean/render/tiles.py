"""Turns the cascades' modes into mipmapped textures of slope or displacement, on the GPU."""

from collections.abc import Sequence

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.fft import InverseFft
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs, Target
from ocean.waves.cascades import MODES, Cascade, loop_fraction
from ocean.waves.synthesis import SPLINE_GAIN

EVOLVE_GROUPS = (MODES // 8, MODES // 8)  # local_size in waves/modes.glsl

_COARSEST_MIP = 4  # A cascade has faded out before it needs a coarser one.
_LOOP_TICKS = 2**32
_OPPOSITE = np.ix_(-np.arange(MODES), -np.arange(MODES))


class Tiles:
    """One texture layer a cascade, of `slopes` or else of displacements."""

    def __init__(self, device: Device, slopes: bool) -> None:
        self._device = device
        self._slopes = slopes
        self._resources = Resources(device.ctx)
        self._fft: InverseFft | None = None
        self._time: float | None = None

    def at(self, time: float, count: int, inputs: Inputs) -> moderngl.TextureArray:
        """The first `count` cascades at a time. A paused sea is not transformed again."""
        layers = max(count, 1)  # There is always a texture to bind.
        if self._fft is None or self._fft.layers != layers:
            self._resources.release()
            self._fft, self._time = InverseFft(self._device, self._resources, layers), None
        if time != self._time:
            self._transform(self._fft, time, inputs)
            self._time = time
        return self._fft.signal

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _transform(self, fft: InverseFft, time: float, inputs: Inputs) -> None:
        evolving = {
            "SLOPES": self._slopes,
            "loop_time": loop_ticks(time),
            "target": Target(fft.spectrum),
        }
        groups = (*EVOLVE_GROUPS, fft.layers)
        self._device.compute("waves/evolve.comp", groups, {**inputs, **evolving})
        fft.run()
        fft.signal.build_mipmaps(max_level=_COARSEST_MIP)
        if self._slopes:
            # Shading blends levels across its several reads, so each read needs only one.
            fft.signal.filter = (moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR)


def loop_ticks(time: float) -> int:
    """For `loop_time` in waves/modes.glsl."""
    return round(loop_fraction(time) * _LOOP_TICKS) % _LOOP_TICKS


def mode_layers(cascades: Sequence[Cascade]) -> Floats:
    """The layers of `modes` in waves/evolve.comp."""
    layers = []
    for cascade in cascades:
        along, against = cascade.amplitudes / 2, cascade.amplitudes[_OPPOSITE].conj() / 2
        choppiness = [cascade.choppiness, cascade.choppiness[_OPPOSITE]]
        layers.append(np.stack([along.real, along.imag, against.real, against.imag], axis=-1))
        layers.append(np.stack([*choppiness, cascade.loop_cycles, np.sqrt(SPLINE_GAIN)], axis=-1))
    return np.array(layers, np.float32)

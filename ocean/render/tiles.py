"""Turns the cascades' modes into mipmapped textures of slope or displacement."""

from collections.abc import Sequence

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.fft import InverseFft
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.render.cpu_tiles import CpuLayers, displacement_transform, slope_transform, uses_cpu_fft
from ocean.waves.cascades import MODES, Cascade, loop_fraction
from ocean.waves.synthesis import SPLINE_GAIN

_EVOLVE_GROUPS = (MODES // 8, MODES // 8)  # local_size in waves/modes.glsl
_COARSEST_MIP = 4  # A cascade has faded out before it needs a coarser one.
_LOOP_TICKS = 2**32
_OPPOSITE = np.ix_(-np.arange(MODES), -np.arange(MODES))


class ComputeLayers:
    """A texture whose layers are the inverse FFTs of the spectra that a shader writes."""

    def __init__(self, device: Device, resources: Resources, shader: str, layers: int) -> None:
        self._device, self._shader = device, shader
        self._fft = InverseFft(device, resources, layers)
        self.signal = self._fft.signal

    def move_to(self, time: float, inputs: Inputs) -> None:
        """Fill `signal`."""
        ticks = round(loop_fraction(time) * _LOOP_TICKS) % _LOOP_TICKS
        evolving = {**inputs, "loop_time": ticks, "target": self._fft.spectrum}
        self._device.compute(self._shader, (*_EVOLVE_GROUPS, self._fft.layers), evolving)
        self._fft.run()


class Tiles:
    """One texture layer a cascade, of `slopes` or else of displacements."""

    def __init__(self, device: Device, cascades: Sequence[Cascade], slopes: bool) -> None:
        self._device = device
        self._cascades = cascades
        self._slopes = slopes
        self._on_cpu = uses_cpu_fft(device)
        self._resources = Resources(device.ctx)
        self._layers: ComputeLayers | CpuLayers | None = None
        self._time: float | None = None

    def at(self, time: float, count: int, inputs: Inputs) -> moderngl.TextureArray:
        """The first `count` cascades at a time. A paused sea is not transformed again."""
        count = max(count, 1)  # There is always a texture to bind.
        if self._layers is None or self._layers.signal.layers != count:
            self._layers = self._time = None
            self._resources.release()
            self._layers = self._new_layers(count)
        signal = self._layers.signal
        if time != self._time:
            self._time = None
            self._layers.move_to(time, {**inputs, "SLOPES": self._slopes})
            signal.build_mipmaps(max_level=_COARSEST_MIP)
            if self._slopes:
                # Shading blends levels across its several reads, so each read needs only one.
                signal.filter = (moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR)
            self._time = time
        return signal

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _new_layers(self, count: int) -> ComputeLayers | CpuLayers:
        if not self._on_cpu:
            return ComputeLayers(self._device, self._resources, "waves/evolve.comp", count)
        transform = slope_transform if self._slopes else displacement_transform
        return CpuLayers(self._resources, [[transform(each)] for each in self._cascades[:count]])


def mode_layers(cascades: Sequence[Cascade]) -> Floats:
    """The layers of `modes` in waves/evolve.comp."""
    layers = []
    for cascade in cascades:
        along, against = cascade.amplitudes / 2, cascade.amplitudes[_OPPOSITE].conj() / 2
        choppiness = [cascade.choppiness, cascade.choppiness[_OPPOSITE]]
        layers.append(np.stack([along.real, along.imag, against.real, against.imag], axis=-1))
        layers.append(np.stack([*choppiness, cascade.loop_cycles, np.sqrt(SPLINE_GAIN)], axis=-1))
    return np.array(layers, np.float32)

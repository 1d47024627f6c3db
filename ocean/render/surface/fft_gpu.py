"""The FFT backend that runs on the device."""

import functools
from collections.abc import Sequence
from typing import Any

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Device, ResourceOwner, Resources
from ocean.gpu.fft import InverseFft
from ocean.render.surface.cascade_textures import Field, Tiles
from ocean.waves.cascades import MAX_CASCADES, MODES, Cascade, loop_fraction
from ocean.waves.splines import SPLINE_GAIN

_LOOP_TICKS = 2**32
_OPPOSITE = np.ix_(-np.arange(MODES), -np.arange(MODES))


class GpuFft(ResourceOwner):
    """An `FftBackend`. A kernel turns the modes to a time, and `InverseFft` sums them."""

    dtype = "f2"

    def __init__(self, device: Device, cascades: Sequence[Cascade]) -> None:
        super().__init__(device)
        layers = _mode_layers(cascades)
        self._modes = self._resources.texture_array((MODES, MODES), len(layers), data=layers)
        self._tiles_per_metre = np.zeros((MAX_CASCADES, 2, 2))
        self._tiles_per_metre[: len(cascades)] = [each.tile.from_world.T for each in cascades]

    def slopes(self, resources: Resources, count: int) -> Tiles:
        return self._evolved(resources, count, as_slopes=True)

    def displacements(self, resources: Resources, count: int) -> Tiles:
        return self._evolved(resources, count, as_slopes=False)

    def compression(self, resources: Resources, pair: tuple[int, int], weights: Floats) -> Tiles:
        texels = np.zeros((MODES, MODES, 4), np.float32)
        texels[..., :2] = np.moveaxis(weights, 0, -1)
        return functools.partial(
            self._transform,
            InverseFft(self._device, resources, layers=1),
            "surface/compression.kernel",
            breaking_cascades=pair,
            compression_weights=resources.texture((MODES, MODES), data=texels),
        )

    def compression_arrays(self, pair: tuple[int, int], weights: Floats) -> list[Field]:
        return []

    def _evolved(self, resources: Resources, count: int, as_slopes: bool) -> Tiles:
        return functools.partial(
            self._transform,
            InverseFft(self._device, resources, count),
            "surface/evolve.kernel",
            as_slopes=as_slopes,
            tiles_per_metre=self._tiles_per_metre,
        )

    def _transform(
        self, fft: InverseFft, kernel: str, time: float, **values: Any
    ) -> moderngl.TextureArray:
        ticks = round(loop_fraction(time) * _LOOP_TICKS) % _LOOP_TICKS
        self._device.run_kernel(kernel, fft.spectrum, modes=self._modes, loop_time=ticks, **values)
        fft.run()
        return fft.signal


def _mode_layers(cascades: Sequence[Cascade]) -> Floats:
    """The layers of `modes` in surface/modes.glsl."""
    layers = []
    for cascade in cascades:
        along, against = cascade.amplitudes / 2, cascade.amplitudes[_OPPOSITE].conj() / 2
        choppiness = [cascade.choppiness, cascade.choppiness[_OPPOSITE]]
        layers.append(np.stack([along.real, along.imag, against.real, against.imag], axis=-1))
        layers.append(np.stack([*choppiness, cascade.loop_cycles, np.sqrt(SPLINE_GAIN)], axis=-1))
    return np.array(layers, np.float32)

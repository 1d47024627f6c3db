"""The FFT backend that runs on the device."""

import functools
from collections.abc import Sequence
from typing import Any

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Device, ResourceOwner, Resources
from ocean.gpu.fft import InverseFft
from ocean.render.surface.cascade_source import CascadeSource
from ocean.render.surface.cascade_textures import Field, Tiles
from ocean.waves.cascades import MAX_CASCADES, MODES, Cascade, Tile, loop_fraction
from ocean.waves.splines import SPLINE_GAIN

_LOOP_TICKS = 2**32
_OPPOSITE = np.ix_(-np.arange(MODES), -np.arange(MODES))


class _ModeTextures:
    """Holds the two knots of a source that were last wanted."""

    def __init__(self, resources: Resources, source: CascadeSource) -> None:
        self._resources, self._source = resources, source
        self._held: dict[int, tuple[int, moderngl.TextureArray]] = {}

    def at(self, time: float) -> dict[str, Any]:
        """Return the uniforms of surface/modes.glsl."""
        weights, knots = zip(*self._source.blend(time), strict=True)
        return {
            "modes": self._texture(knots[0]),
            "later_modes": self._texture(knots[-1]),
            "knot_weights": (*weights, 0.0)[:2],
            "loop_time": round(loop_fraction(time) * _LOOP_TICKS) % _LOOP_TICKS,
        }

    def _texture(self, knot: int) -> moderngl.TextureArray:
        held, texture = self._held.get(knot % 2, (None, None))
        if held != knot or not texture:
            layers = _mode_layers(self._source.knot(knot))
            texture = texture or self._resources.texture_array((MODES, MODES), len(layers))
            texture.write(layers)
            self._held[knot % 2] = knot, texture
        return texture


class GpuFft(ResourceOwner):
    """An `FftBackend`. A kernel turns the modes to a time, and `InverseFft` sums them."""

    dtype = "f2"

    def __init__(self, device: Device, source: CascadeSource, tiles: Sequence[Tile]) -> None:
        super().__init__(device)
        self._modes = _ModeTextures(self._resources, source)
        self._tiles_per_metre = np.zeros((MAX_CASCADES, 2, 2))
        self._tiles_per_metre[: len(tiles)] = [each.from_world.T for each in tiles]

    def slopes(self, resources: Resources, count: int) -> Tiles:
        return self._evolved(resources, count, as_slopes=True)

    def displacements(self, resources: Resources, count: int) -> Tiles:
        return self._evolved(resources, count, as_slopes=False)

    def heights(self, resources: Resources, pair: CascadeSource) -> Tiles:
        fft, modes = InverseFft(self._device, resources, layers=1), _ModeTextures(resources, pair)
        return functools.partial(self._transform, fft, modes, "surface/two_heights.kernel")

    def height_arrays(self, pair: CascadeSource) -> list[Field]:
        return []

    def _evolved(self, resources: Resources, count: int, as_slopes: bool) -> Tiles:
        return functools.partial(
            self._transform,
            InverseFft(self._device, resources, count),
            self._modes,
            "surface/evolve.kernel",
            as_slopes=as_slopes,
            tiles_per_metre=self._tiles_per_metre,
        )

    def _transform(
        self, fft: InverseFft, modes: _ModeTextures, kernel: str, time: float, **values: Any
    ) -> moderngl.TextureArray:
        self._device.run_kernel(kernel, fft.spectrum, **modes.at(time), **values)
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

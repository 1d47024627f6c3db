"""The FFT backend that runs in NumPy, and uploads its result."""

import functools
from collections.abc import Callable

import moderngl
import numpy as np

from ocean.arrays import Complexes, Floats
from ocean.gpu import Resources
from ocean.render.surface.cascade_source import CascadeSource
from ocean.render.surface.cascade_textures import Field
from ocean.threads import in_parallel
from ocean.waves.cascades import MODES, TILE_SAMPLES, Cascade
from ocean.waves.splines import SPLINE_GAIN
from ocean.waves.synthesis import displacement_modes
from ocean.waves.transform import Transform, sum_modes

_ModesOf = Callable[[Cascade], Complexes]
"""Gives the amplitudes of some fields, of the shape (fields, MODES, MODES)."""


class _Modes:
    """Some fields of a source's cascades, which it turns to any time."""

    def __init__(self, source: CascadeSource, modes_of: _ModesOf) -> None:
        def transform(index: int) -> Transform:
            cascades = source.knot(index)
            return Transform(cascades, np.stack(list(map(modes_of, cascades)), axis=1))

        self._blend, self._transform = source.blend, functools.lru_cache(maxsize=2)(transform)

    def at(self, time: float) -> Complexes:
        """As `Transform.modes_at`."""
        (weight, first), *later = self._blend(time)
        modes = self._transform(first).modes_at(time)
        for share, index in later:
            modes *= weight
            modes += share * self._transform(index).modes_at(time)
        return modes


class NumpyTiles:
    """A texture whose layers and channels hold some fields, cascade after cascade."""

    def __init__(self, resources: Resources, modes: _Modes, layers: int) -> None:
        self._modes = modes
        self._texels = np.zeros((layers, TILE_SAMPLES, TILE_SAMPLES, 4), np.float32)
        self._texture = resources.texture_array((TILE_SAMPLES, TILE_SAMPLES), layers)

    def __call__(self, time: float) -> moderngl.TextureArray:
        modes = self._modes.at(time).swapaxes(0, 1)
        layers = modes.reshape(len(self._texels), -1, MODES, MODES // 2)
        channels = np.moveaxis(self._texels, -1, 1)[:, : layers.shape[1]]
        in_parallel(lambda layer: sum_modes(layers[layer], channels[layer]), range(len(layers)))
        self._texture.write(self._texels)
        return self._texture


class NumpyFft:
    """An `FftBackend`."""

    dtype = "f4"

    def __init__(self, source: CascadeSource) -> None:
        self._source = source

    def slopes(self, resources: Resources, count: int) -> NumpyTiles:
        return NumpyTiles(resources, _Modes(self._source.part(slice(count)), _slope_modes), count)

    def displacements(self, resources: Resources, count: int) -> NumpyTiles:
        modes = _Modes(self._source.part(slice(count)), displacement_modes)
        return NumpyTiles(resources, modes, count)

    def heights(self, resources: Resources, pair: CascadeSource) -> NumpyTiles:
        return NumpyTiles(resources, _Modes(pair, _height_modes), layers=1)

    def height_arrays(self, pair: CascadeSource) -> list[Field]:
        return [_field(_Modes(pair.part(slice(at, at + 1)), _height_modes)) for at in range(2)]


def _field(modes: _Modes) -> Field:
    def at(time: float) -> Floats:
        samples = np.empty((1, TILE_SAMPLES, TILE_SAMPLES), np.float32)
        sum_modes(modes.at(time)[0], samples)
        return samples.reshape(TILE_SAMPLES, TILE_SAMPLES)

    return at


def _height_modes(cascade: Cascade) -> Complexes:
    return cascade.amplitudes[None]


def _slope_modes(cascade: Cascade) -> Complexes:
    heights = cascade.amplitudes * np.sqrt(SPLINE_GAIN)
    along_x, along_z = np.moveaxis(cascade.tile.wavevectors, -1, 0)
    divergence = -cascade.tile.wavenumbers * cascade.choppiness
    modes: Complexes = heights * np.array([1j * along_x, 1j * along_z, divergence])
    return modes

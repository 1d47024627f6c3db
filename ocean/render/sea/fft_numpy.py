"""The FFT backend that runs in NumPy, and uploads its result."""

import functools
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Resources
from ocean.waves.cascades import TILE_SAMPLES, Cascade
from ocean.waves.synthesis import SPLINE_GAIN, displacement_modes
from ocean.waves.transform import Transform

# NumPy lets other threads run while it transforms. These start only when they are first needed.
_THREADS = ThreadPoolExecutor(min(os.cpu_count() or 1, 4), "ocean-fft")


class NumpyTiles:
    """A texture with a layer for each list of transforms, whose fields fill its channels."""

    def __init__(self, resources: Resources, layers: Sequence[Sequence[Transform]]) -> None:
        self._layers = layers
        self._texels = np.zeros((len(layers), TILE_SAMPLES, TILE_SAMPLES, 4), np.float32)
        self._texture = resources.texture_array((TILE_SAMPLES, TILE_SAMPLES), len(layers))

    def __call__(self, time: float) -> moderngl.TextureArray:
        list(_THREADS.map(functools.partial(self._fill, time), range(len(self._layers))))
        self._texture.write(self._texels)
        return self._texture

    def _fill(self, time: float, layer: int) -> None:
        channels = np.moveaxis(self._texels[layer], -1, 0)
        for transform in self._layers[layer]:
            transform.at(time, out=channels[: transform.fields])
            channels = channels[transform.fields :]


class NumpyFft:
    """An `FftBackend`."""

    def __init__(self, cascades: Sequence[Cascade]) -> None:
        self._cascades = cascades

    def slopes(self, resources: Resources, count: int) -> NumpyTiles:
        return NumpyTiles(resources, [[_slope_transform(each)] for each in self._cascades[:count]])

    def displacements(self, resources: Resources, count: int) -> NumpyTiles:
        layers = [[Transform(each, displacement_modes(each))] for each in self._cascades[:count]]
        return NumpyTiles(resources, layers)

    def compression(
        self, resources: Resources, pair: tuple[int, int], weights: Floats
    ) -> NumpyTiles:
        weighted = zip((self._cascades[index] for index in pair), weights, strict=True)
        transforms = [
            Transform(each, (weight * each.amplitudes)[None]) for each, weight in weighted
        ]
        return NumpyTiles(resources, [transforms])


def _slope_transform(cascade: Cascade) -> Transform:
    heights = cascade.amplitudes * np.sqrt(SPLINE_GAIN)
    along_x, along_z = np.moveaxis(cascade.tile.wavevectors, -1, 0)
    divergence = -cascade.tile.wavenumbers * cascade.choppiness
    return Transform(cascade, heights * np.array([1j * along_x, 1j * along_z, divergence]))

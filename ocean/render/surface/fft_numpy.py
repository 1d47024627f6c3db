"""The FFT backend that runs in NumPy, and uploads its result."""

from collections.abc import Sequence

import moderngl
import numpy as np

from ocean.arrays import Complexes, Floats
from ocean.gpu import Resources
from ocean.render.surface.cascade_textures import Field
from ocean.threads import in_parallel
from ocean.waves.cascades import MODES, TILE_SAMPLES, Cascade
from ocean.waves.splines import SPLINE_GAIN
from ocean.waves.synthesis import displacement_modes
from ocean.waves.transform import Transform, sum_modes


class NumpyTiles:
    """A texture whose layers and channels hold a transform's fields, cascade after cascade."""

    def __init__(
        self,
        resources: Resources,
        cascades: Sequence[Cascade],
        modes: Sequence[Complexes],
        layers: int,
    ) -> None:
        """`modes` has the shape (cascades, fields, MODES, MODES)."""
        self._transform = Transform(cascades, np.stack(modes, axis=1))
        self._texels = np.zeros((layers, TILE_SAMPLES, TILE_SAMPLES, 4), np.float32)
        self._texture = resources.texture_array((TILE_SAMPLES, TILE_SAMPLES), layers)

    def __call__(self, time: float) -> moderngl.TextureArray:
        modes = self._transform.modes_at(time).swapaxes(0, 1)
        layers = modes.reshape(len(self._texels), -1, MODES, MODES // 2)
        channels = np.moveaxis(self._texels, -1, 1)[:, : layers.shape[1]]
        in_parallel(lambda layer: sum_modes(layers[layer], channels[layer]), range(len(layers)))
        self._texture.write(self._texels)
        return self._texture


class NumpyFft:
    """An `FftBackend`."""

    dtype = "f4"

    def __init__(self, cascades: Sequence[Cascade]) -> None:
        self._cascades = cascades

    def slopes(self, resources: Resources, count: int) -> NumpyTiles:
        cascades = self._cascades[:count]
        return NumpyTiles(resources, cascades, list(map(_slope_modes, cascades)), count)

    def displacements(self, resources: Resources, count: int) -> NumpyTiles:
        cascades = self._cascades[:count]
        return NumpyTiles(resources, cascades, list(map(displacement_modes, cascades)), count)

    def compression(
        self, resources: Resources, pair: tuple[int, int], weights: Floats
    ) -> NumpyTiles:
        cascades = [self._cascades[index] for index in pair]
        modes = [(by * each.amplitudes)[None] for each, by in zip(cascades, weights, strict=True)]
        return NumpyTiles(resources, cascades, modes, layers=1)

    def compression_arrays(self, pair: tuple[int, int], weights: Floats) -> list[Field]:
        cascades = [self._cascades[index] for index in pair]
        return [
            _field(each, by * each.amplitudes) for each, by in zip(cascades, weights, strict=True)
        ]


def _field(cascade: Cascade, modes: Complexes) -> Field:
    transform = Transform([cascade], modes[None, None])

    def at(time: float) -> Floats:
        samples = np.empty((1, TILE_SAMPLES, TILE_SAMPLES), np.float32)
        sum_modes(transform.modes_at(time)[0], samples)
        return samples.reshape(TILE_SAMPLES, TILE_SAMPLES)

    return at


def _slope_modes(cascade: Cascade) -> Complexes:
    heights = cascade.amplitudes * np.sqrt(SPLINE_GAIN)
    along_x, along_z = np.moveaxis(cascade.tile.wavevectors, -1, 0)
    divergence = -cascade.tile.wavenumbers * cascade.choppiness
    modes: Complexes = heights * np.array([1j * along_x, 1j * along_z, divergence])
    return modes

"""Wave tiles by NumPy's FFT, which is several times quicker than a software driver's compute."""

import functools
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ocean.errors import SceneError
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.waves.cascades import TILE_SAMPLES, Cascade
from ocean.waves.synthesis import SPLINE_GAIN, displacement_modes
from ocean.waves.transform import Transform

# NumPy lets other threads run while it transforms. These start only when they are first needed.
_THREADS = ThreadPoolExecutor(min(os.cpu_count() or 1, 4), "ocean-fft")


def uses_cpu_fft(device: Device) -> bool:
    """On a software driver, unless the environment's `OCEAN_FFT` says otherwise."""
    choice = os.environ.get("OCEAN_FFT", "").strip().lower()
    if choice not in ("", "cpu", "compute"):
        raise SceneError(f"OCEAN_FFT must be 'cpu' or 'compute', not '{choice}'")
    return choice == "cpu" if choice else device.driver.is_software


class CpuLayers:
    """A texture with a layer for each list of transforms, whose fields fill its channels."""

    def __init__(self, resources: Resources, layers: Sequence[Sequence[Transform]]) -> None:
        self._layers = layers
        self._texels = np.zeros((len(layers), TILE_SAMPLES, TILE_SAMPLES, 4), np.float32)
        self.signal = resources.texture_array((TILE_SAMPLES, TILE_SAMPLES), len(layers))

    def move_to(self, time: float, inputs: Inputs) -> None:
        """Fill `signal`."""
        list(_THREADS.map(functools.partial(self._fill, time), range(len(self._layers))))
        self.signal.write(self._texels)

    def _fill(self, time: float, layer: int) -> None:
        channels = np.moveaxis(self._texels[layer], -1, 0)
        for transform in self._layers[layer]:
            transform.at(time, out=channels[: transform.fields])
            channels = channels[transform.fields :]


def slope_transform(cascade: Cascade) -> Transform:
    """The fields that waves/evolve.comp makes with `SLOPES`."""
    heights = cascade.amplitudes * np.sqrt(SPLINE_GAIN)
    along_x, along_z = np.moveaxis(cascade.tile.wavevectors, -1, 0)
    divergence = -cascade.tile.wavenumbers * cascade.choppiness
    return Transform(cascade, heights * np.array([1j * along_x, 1j * along_z, divergence]))


def displacement_transform(cascade: Cascade) -> Transform:
    """The fields that it makes without."""
    return Transform(cascade, displacement_modes(cascade))

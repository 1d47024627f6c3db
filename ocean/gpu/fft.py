"""A 256 × 256 inverse FFT on compute, for spectra that fill only the lowest half of each axis."""

from ocean.constants import FFT_MODES, FFT_SAMPLES
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources

RADIX = 16  # The invocations that share one row or column.
LINES = 4  # The rows or columns in one work group.


class InverseFft:
    """Transforms `layers` at once. An RGBA texel holds two complex numbers, so two signals.

    Fill `spectrum` (FFT_MODES × FFT_MODES, in FFT order), call `run`, and sample `signal`
    (FFT_SAMPLES × FFT_SAMPLES). It is the plain sum of the modes, with no 1/N.
    """

    def __init__(self, device: Device, resources: Resources, layers: int) -> None:
        self._device = device
        self.layers = layers
        self.spectrum = resources.texture_array((FFT_MODES, FFT_MODES), layers)
        self.signal = resources.texture_array((FFT_SAMPLES, FFT_SAMPLES), layers, "f2")
        self._rows = resources.texture_array((FFT_SAMPLES, FFT_MODES), layers, "f2")

    def run(self) -> None:
        """Rows first, while only half of them hold anything, then columns."""
        rows, columns = (1, FFT_MODES // LINES, self.layers), (FFT_SAMPLES // LINES, 1, self.layers)
        dispatch = self._device.dispatch
        dispatch("gpu/fft.comp", rows, COLUMNS=False, source=self.spectrum, target=self._rows)
        dispatch("gpu/fft.comp", columns, COLUMNS=True, source=self._rows, target=self.signal)

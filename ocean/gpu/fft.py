"""A 256 × 256 inverse FFT on compute, for spectra that fill only the lowest half of each axis."""

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources

SAMPLES = 256
MODES = 128

_LINES_PER_GROUP = 4  # LINES in fft/radix16.comp


class InverseFft:
    """Transforms `layers` at once. An RGBA texel holds two complex numbers, so two signals.

    Fill `spectrum` (MODES × MODES, in FFT order), call `run`, and sample `signal`
    (SAMPLES × SAMPLES). It is the plain sum of the modes, with no 1/N.
    """

    def __init__(self, device: Device, resources: Resources, layers: int) -> None:
        self._device = device
        self.layers = layers
        self.spectrum = resources.texture_array((MODES, MODES), layers)
        self.signal = resources.texture_array((SAMPLES, SAMPLES), layers, "f2")
        self._rows = resources.texture_array((SAMPLES, MODES), layers, "f2")

    def run(self) -> None:
        """Rows first, while only half of them hold anything, then columns."""
        self._device.compute(
            "fft/radix16.comp",
            (1, MODES // _LINES_PER_GROUP, self.layers),
            {"COLUMNS": False, "source": self.spectrum, "target": self._rows},
        )
        self._device.compute(
            "fft/radix16.comp",
            (SAMPLES // _LINES_PER_GROUP, 1, self.layers),
            {"COLUMNS": True, "source": self._rows, "target": self.signal},
        )

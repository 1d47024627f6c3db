"""A 256 × 256 inverse FFT on compute, for spectra that fill only the lowest half of each axis."""

import moderngl

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Target

SAMPLES = 256
MODES = 128

_LINES_PER_GROUP = 4  # local_size_y in fft/radix16.comp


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
        self._rows = resources.texture_array((SAMPLES, MODES), layers)
        self._halfway = resources.texture_array((SAMPLES, SAMPLES), layers)

    def run(self) -> None:
        """Rows first, while only half of them hold anything, then columns."""
        self._transform(self.spectrum, self._rows, lines=MODES, columns=False)
        self._transform(self._rows, self.signal, lines=SAMPLES, columns=True)

    def _transform(
        self,
        source: moderngl.TextureArray,
        target: moderngl.TextureArray,
        lines: int,
        columns: bool,
    ) -> None:
        groups = (1, lines // _LINES_PER_GROUP, self.layers)
        for first, read, write in ((True, source, self._halfway), (False, self._halfway, target)):
            kernel = self._device.kernel("fft/radix16.comp", FIRST_STEP=first, COLUMNS=columns)
            kernel.run(groups, {"source": read, "target": Target(write)})

"""The waves stage: moves the cascades to the frame's time and says how to sample every wave."""

import math

import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.fft import InverseFft
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs, Target
from ocean.scene.schema import MAX_WAVE_LAYERS
from ocean.waves.cascades import MAX_CASCADES, MODES, Cascade, loop_fraction
from ocean.waves.field import WaveField
from ocean.waves.synthesis import SPLINE_GAIN

_MAX_TRAINS = 2 * MAX_WAVE_LAYERS
_GROUP_SIDE = 8  # local_size in waves/evolve.comp
_OPPOSITE = np.ix_(-np.arange(MODES), -np.arange(MODES))

# The uniform block in waves/waves.glsl, in std140 layout.
_CASCADE = np.dtype(
    [
        ("from_world", "f4", 4),
        ("origin", "f4", 2),
        ("log2_size", "f4"),
        ("log2_faded", "f4"),
        ("slope_covariance", "f4", 3),
        ("log2_typical", "f4"),
    ]
)
_TRAIN = np.dtype(
    [("cycles_per_metre", "f4", 2), ("phase", "f4"), ("wavelength", "f4"), ("size", "f4", 4)]
)
_BLOCK = np.dtype([("cascades", _CASCADE, MAX_CASCADES), ("trains", _TRAIN, _MAX_TRAINS)])


class WaveStage:
    """Holds one `WaveField` on the GPU."""

    def __init__(self, device: Device, field: WaveField) -> None:
        self.field = field
        self._device = device
        self._resources = Resources(device.ctx)
        self._block = _constant_parameters(field)
        self._buffer = self._resources.buffer(self._block)
        self._fft_resources = self._resources.own(Resources(device.ctx))
        self._fft: InverseFft | None = None
        self._transformed: tuple[float, int, int] | None = None
        if field.cascades:
            modes = np.concatenate([_mode_layers(cascade) for cascade in field.cascades])
            self._modes = self._resources.texture_array((MODES, MODES), len(modes), data=modes)

    @property
    def defines(self) -> dict[str, int]:
        """Leave unused kinds of wave out of the shaders."""
        return {"HAS_TRAINS": bool(self.field.trains), "HAS_CASCADES": bool(self.field.cascades)}

    def update(
        self, time: float, ground: Floats, finest_cell: float, finest_footprint: float
    ) -> Inputs:
        """Inputs for `waves/waves.glsl`, with the GPU's origin at `ground`.

        Only the cascades that a cell or a pixel's footprint of the given size can show are
        transformed.
        """
        self._place(time, ground)
        inputs = {
            "Waves": self._buffer,
            "train_count": len(self.field.trains),
            "cascade_count": len(self.field.cascades),
        }
        if not self.field.cascades:
            return inputs
        # At least one, so that there is always a texture to bind.
        sloped = max(self._cascades_shown_at(finest_footprint), 1)
        displaced = self._cascades_shown_at(finest_cell)
        inputs |= {"sloped_cascades": sloped, "displaced_cascades": displaced}
        fft = self._fft_with_layers(sloped + displaced)
        if self._transformed != (time, sloped, displaced):
            self._transform(fft, time, inputs)
            self._transformed = (time, sloped, displaced)
        return inputs | {"tiles": fft.signal}

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _place(self, time: float, ground: Floats) -> None:
        """Reduce positions and phases in float64, where they are still exact."""
        for index, cascade in enumerate(self.field.cascades):
            self._block["cascades"]["origin"][index] = cascade.tile.from_world @ ground % 1
        for index, train in enumerate(self.field.trains):
            self._block["trains"]["phase"][index] = train.angle(ground, time) / math.tau % 1
        self._buffer.write(self._block.tobytes())

    def _cascades_shown_at(self, spacing: float) -> int:
        faded = self._block["cascades"]["log2_faded"][: len(self.field.cascades)]
        return int(np.count_nonzero(spacing < 2.0**faded))

    def _fft_with_layers(self, layers: int) -> InverseFft:
        if self._fft is None or self._fft.layers != layers:
            self._fft_resources.release()
            self._fft = InverseFft(self._device, self._fft_resources, layers)
        return self._fft

    def _transform(self, fft: InverseFft, time: float, inputs: Inputs) -> None:
        loop_time = round(loop_fraction(time) * 2**32) % 2**32
        self._device.kernel("waves/evolve.comp").run(
            (MODES // _GROUP_SIDE, MODES // _GROUP_SIDE, fft.layers),
            {**inputs, "modes": self._modes, "loop_time": loop_time, "target": Target(fft.spectrum)},
        )
        fft.run()
        fft.signal.build_mipmaps()


def _mode_layers(cascade: Cascade) -> Floats:
    """The two layers of `modes` in waves/evolve.comp."""
    along, against = cascade.amplitudes / 2, cascade.amplitudes[_OPPOSITE].conj() / 2
    amplitudes = [along.real, along.imag, against.real, against.imag]
    choppiness = [cascade.choppiness, cascade.choppiness[_OPPOSITE]]
    motion = [*choppiness, cascade.loop_cycles, np.sqrt(SPLINE_GAIN)]
    return np.stack([np.stack(amplitudes, -1), np.stack(motion, -1)]).astype(np.float32)


def _constant_parameters(field: WaveField) -> np.ndarray:
    block = np.zeros((), _BLOCK)
    for index, cascade in enumerate(field.cascades):
        (xx, xz), (_, zz) = cascade.slope_covariance
        block["cascades"][index] = (
            cascade.tile.from_world.ravel(order="F"),
            (0, 0),
            math.log2(cascade.tile.size),
            math.log2(cascade.tile.longest_wave / 2),
            (xx, zz, xz),
            math.log2(cascade.typical_wave),
        )
    for index, train in enumerate(field.trains):
        block["trains"][index] = (
            np.array(train.wavevector) / math.tau,
            0,
            math.tau / train.wavenumber,
            (train.amplitude, train.orbit, 0, 0),
        )
    return block

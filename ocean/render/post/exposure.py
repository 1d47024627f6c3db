"""Metering and white balance: what multiplies each channel of the radiance."""

from collections.abc import Callable

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.environment.cloud_kinds import opaque_cover
from ocean.gpu import Bindings, Device, ResourceOwner
from ocean.gpu.download import Downloads
from ocean.render.core.bindings.sky import Daylight
from ocean.scene import Scene

_SUN_KELVINS = 5800.0  # Radiance is white where it has the colour of the sun above the air.
_HAZY_TO_CLEAR_M = (25_000.0, 85_000.0)  # Visibilities.
_OVERCAST_COVERS = (0.6, 0.95)
_PRIMARIES_M = np.array([610e-9, 550e-9, 465e-9])  # The dominant wavelengths of sRGB's.
_SECOND_RADIATION_CONSTANT = 0.014388  # m·K


class Exposure(Bindings, glsl="post/exposure.glsl"):
    """Each channel's gain. It stays on the GPU, so that no frame waits for it."""

    Gains: moderngl.Buffer


class Meter(ResourceOwner):
    """A light meter. Unless it follows the view, it measures only when light or sensor change."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._texel = self._resources.texture((1, 1))
        self._exposure = Exposure(Gains=self._resources.buffer(np.zeros(4, np.float32)))
        self._measured_for: object = None

    def measure(self, scene: Scene, daylight: Daylight, radiance: moderngl.Texture) -> Exposure:
        """For that picture."""
        metering, balance = scene.sensor.metering, scene.sensor.white_balance
        if metering == "view" or (daylight, scene.sensor) != self._measured_for:
            self._device.run_kernel(
                "post/meter.kernel",
                self._texel,
                daylight,
                meters_view=metering == "view",
                radiance=radiance,
                view_bias=2**scene.sky.exposure,
                fixed_gain=0.0 if isinstance(metering, str) else metering,
                adapts=float(balance == "auto"),
                haziness=float(np.interp(scene.sky.visibility, _HAZY_TO_CLEAR_M, (1, 0))),
                overcast=float(np.interp(opaque_cover(scene.sky), _OVERCAST_COVERS, (0, 1))),
                fixed_white=_glow(_SUN_KELVINS if isinstance(balance, str) else balance),
            )
            self._texel.read_into(self._exposure.Gains)
            self._measured_for = (daylight, scene.sensor)
        return self._exposure

    def gains(self, downloads: Downloads) -> Callable[[], list[float]]:
        """The last that it measured: those of red, green and blue, and then the plain gain."""
        gains = downloads.contents(self._exposure.Gains)
        return lambda: np.frombuffer(gains(), np.float32).tolist()


def _glow(kelvins: float) -> Floats:
    """A black body's colour against the sun's, by Planck's law."""
    exponents = _SECOND_RADIATION_CONSTANT / _PRIMARIES_M
    colour: Floats = np.expm1(exponents / _SUN_KELVINS) / np.expm1(exponents / kelvins)
    return colour

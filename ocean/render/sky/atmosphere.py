"""Look-up tables of the atmosphere (after Hillaire 2020), and the light metered from them."""

import math

import numpy as np

from ocean.gpu import Device, ResourceOwner
from ocean.render.core.bindings.sky import Atmosphere, Daylight, sun_direction
from ocean.render.core.haze import haze_of
from ocean.scene.schema import Sky
from ocean.waves.physics import towards

SKY_VIEW_SIZE = (64, 128)

_TRANSMITTANCE_SIZE = (128, 48)
_MULTISCATTER_SIZE = (32, 16)
_LIGHT_TEXELS = 2  # The block `Light` in core/light.glsl, as RGBA texels.

# The view of the sky is redone each time that the camera's height plus this grows by a step.
_ALTITUDE_SOFTENING_M = 100.0
_ALTITUDE_STEP = 0.04
_HIGHEST_VIEWPOINT_M = 60_000.0


class AtmosphereTables(ResourceOwner):
    """Rebuilds each table only when something that it depends on changes."""

    _bindings: tuple[Daylight, Atmosphere]

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._transmittance = self._resources.texture(_TRANSMITTANCE_SIZE)
        self._multiscatter = self._resources.texture(_MULTISCATTER_SIZE)
        self._from_sea = self._resources.texture(SKY_VIEW_SIZE)
        self._from_camera = self._resources.texture(SKY_VIEW_SIZE)
        self._metered = self._resources.texture((_LIGHT_TEXELS, 1))
        self._light = self._resources.buffer(np.zeros((_LIGHT_TEXELS, 4), np.float32))
        self._sky: Sky | None = None
        self._altitude: float | None = None

    def prepare(self, sky: Sky, camera_height: float) -> tuple[Daylight, Atmosphere]:
        """For a camera at that height in metres."""
        if sky is not self._sky and sky != self._sky:
            self._rebuild(sky)
        altitude = _stepped_altitude(camera_height)
        if altitude != self._altitude:
            self._fill_sky_view(sky, altitude, from_camera=True)
            self._altitude = altitude
        return self._bindings

    def _rebuild(self, sky: Sky) -> None:
        run_kernel, earlier, self._sky = self._device.run_kernel, self._sky, None
        self._bindings = (
            Daylight(sun_direction=sun_direction(sky), Light=self._light),
            self._air(sky),
        )
        if earlier is None or haze_of(sky)[:2] != haze_of(earlier)[:2]:
            run_kernel("sky/transmittance_lut.kernel", self._transmittance, self._bindings)
            run_kernel("sky/multiscatter_lut.kernel", self._multiscatter, self._bindings)
        self._fill_sky_view(sky, altitude=0.0, from_camera=False)
        run_kernel(
            "sky/auto_exposure.kernel",
            self._metered,
            self._bindings,
            cloud_base=sky.cloud_altitude,
            exposure_bias=2**sky.exposure,
        )
        self._metered.read_into(self._light)  # A copy within the GPU, which nothing waits for.
        self._sky, self._altitude = sky, None

    def _air(self, sky: Sky) -> Atmosphere:
        haze = haze_of(sky)
        return Atmosphere(
            sun_bearing=towards(sky.sun_azimuth),
            haze_extinction=haze.extinction,
            haze_height=haze.scale_height,
            HAS_FOG=bool(sky.fog_height),
            fog_extinction=haze.fog_extinction,
            fog_height=sky.fog_height,
            cloud_cover=sky.cloud_cover,
            transmittance_lut=self._transmittance,
            multiscatter_lut=self._multiscatter,
            sky_from_sea=self._from_sea,
            sky_from_camera=self._from_camera,
        )

    def _fill_sky_view(self, sky: Sky, altitude: float, from_camera: bool) -> None:
        self._device.run_kernel(
            "sky/sky_view_lut.kernel",
            self._from_camera if from_camera else self._from_sea,
            self._bindings,
            BEHIND_CLOUDS=from_camera,
            altitude=altitude,
            cloud_base=sky.cloud_altitude,
        )


def _stepped_altitude(height: float) -> float:
    height = min(max(height, 0.0), _HIGHEST_VIEWPOINT_M)
    steps = round(math.log1p(height / _ALTITUDE_SOFTENING_M) / _ALTITUDE_STEP)
    return math.expm1(steps * _ALTITUDE_STEP) * _ALTITUDE_SOFTENING_M

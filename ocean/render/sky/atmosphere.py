"""Look-up tables of the atmosphere (after Hillaire 2020), and the light metered from them."""

import math
from typing import NamedTuple

import numpy as np

from ocean.environment.cloud_kinds import cloud_veil, opaque_cover
from ocean.environment.ephemeris import Ephemeris
from ocean.environment.haze import Haze, haze_of
from ocean.gpu import Device, ResourceOwner
from ocean.render.core.bindings.sky import Atmosphere, Daylight
from ocean.render.core.context import ViewContext
from ocean.render.sky.panorama import PanoramaTextures
from ocean.scene.sky import Sky

SKY_VIEW_SIZE = (64, 128)

_TRANSMITTANCE_SIZE = (128, 48)
_MULTISCATTER_SIZE = (48, 16)
_LIGHT_TEXELS = 2  # The block `Light` in core/light.glsl, as RGBA texels.

# The view of the sky is redone each time that the camera's height plus this grows by a step.
_ALTITUDE_SOFTENING_M = 100.0
_ALTITUDE_STEP = 0.04
_HIGHEST_VIEWPOINT_M = 60_000.0


class _Conditions(NamedTuple):
    sky: Sky
    haze: Haze
    ephemeris: Ephemeris
    sea_colour: tuple[float, ...]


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
        self._conditions: _Conditions | None = None
        self._panorama: PanoramaTextures | None = None
        self._altitude: float | None = None

    def prepare(
        self, ctx: ViewContext, panorama: PanoramaTextures | None
    ) -> tuple[Daylight, Atmosphere]:
        """For one camera. The pair is a new one whenever the light has changed."""
        self._panorama = panorama
        scene = ctx.scene
        conditions = _Conditions(scene.sky, haze_of(scene), ctx.ephemeris, scene.water.colour)
        if conditions != self._conditions:
            self._rebuild(conditions)
        altitude = stepped_altitude(ctx.view.height)
        if altitude != self._altitude:
            self._fill_sky_view(conditions, altitude, from_camera=True)
        self._conditions, self._altitude = conditions, altitude
        return self._bindings

    def _rebuild(self, conditions: _Conditions) -> None:
        run_kernel, earlier = self._device.run_kernel, self._conditions
        self._conditions = self._altitude = None
        sky, haze, ephemeris, colour = conditions
        self._bindings = (
            Daylight(sun_direction=ephemeris.key_direction, sea_colour=colour, Light=self._light),
            self._air(conditions),
        )
        if earlier is None or haze[:2] != earlier.haze[:2]:
            run_kernel("sky/transmittance_lut.kernel", self._transmittance, self._bindings)
            run_kernel("sky/multiscatter_lut.kernel", self._multiscatter, self._bindings)
        self._fill_sky_view(conditions, altitude=0.0, from_camera=False)
        run_kernel(
            "sky/auto_exposure.kernel",
            self._metered,
            self._bindings,
            cloud_base=sky.cloud_altitude,
            exposure_bias=2**sky.exposure,
        )
        self._metered.read_into(self._light)  # A copy within the GPU, which nothing waits for.

    def _air(self, conditions: _Conditions) -> Atmosphere:
        (sky, haze, ephemeris, _), panorama = conditions, self._panorama
        bearing = math.atan2(ephemeris.sun[2], ephemeris.sun[0])
        return Atmosphere(
            sun_bearing=np.array([math.cos(bearing), math.sin(bearing)]),
            haze_extinction=haze.extinction,
            haze_height=haze.scale_height,
            fog_extinction=haze.fog_extinction,
            fog_height=haze.fog_height or 1.0,  # With no extinction, any height will do.
            cloud_cover=opaque_cover(sky),
            cloud_veil=cloud_veil(sky),
            HAS_PANORAMA=bool(panorama),
            key_strength=panorama.sun_irradiance if panorama else ephemeris.key_strength,
            transmittance_lut=self._transmittance,
            multiscatter_lut=self._multiscatter,
            sky_from_sea=self._from_sea,
            sky_from_camera=self._from_camera,
        )

    def _fill_sky_view(self, conditions: _Conditions, altitude: float, from_camera: bool) -> None:
        sky, _, ephemeris, _ = conditions
        self._device.run_kernel(
            "sky/sky_view_lut.kernel",
            self._from_camera if from_camera else self._from_sea,
            self._bindings,
            self._panorama.sunless(sky) if self._panorama else (),
            behind_clouds=float(from_camera),
            HAS_MOON=ephemeris.moon_phase > 0 and ephemeris.sun[1] < 0,
            altitude=altitude,
            cloud_base=sky.cloud_altitude,
            sun_rise=ephemeris.sun[1],
            moon_rise=ephemeris.moon[1],
            moonlight=ephemeris.moonlight,
        )


def stepped_altitude(height: float) -> float:
    """The altitude that the view of the sky is made for."""
    height = min(max(height, 0.0), _HIGHEST_VIEWPOINT_M)
    steps = round(math.log1p(height / _ALTITUDE_SOFTENING_M) / _ALTITUDE_STEP)
    return math.expm1(steps * _ALTITUDE_STEP) * _ALTITUDE_SOFTENING_M

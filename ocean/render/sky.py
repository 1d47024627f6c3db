"""The sky stage: look-up tables of the atmosphere (after Hillaire 2020)."""

import math

import moderngl
import numpy as np

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.scene.schema import Sky
from ocean.waves.physics import towards

_GROUP_SIDE = 8  # local_size in sky/table.glsl
_TRANSMITTANCE_SIZE = (128, 48)
_BOUNCED_SIZE = (32, 16)
_PANORAMA_SIZE = (64, 128)
_LIGHT_FLOATS = 8  # The block in sky/light.glsl.

_KOSCHMIEDER = -math.log(0.02)  # extinction × visibility
_CLEAN_AIR_EXTINCTION = 12.6e-6  # 1/m, for green light at sea level
_HAZE_HEIGHT_M = 1200.0
# Thicker haze than this lies lower, as fog does, and so lets daylight through.
_DEEPEST_HAZE = 0.7

# The view of the sky is redone each time that the camera's height plus this grows by a step.
_ALTITUDE_SOFTENING_M = 100.0
_ALTITUDE_STEP = 0.04
_HIGHEST_VIEWPOINT_M = 60_000.0


class SkyStage:
    """Rebuilds each table only when something that it depends on changes."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self._light = self._resources.buffer(np.zeros(_LIGHT_FLOATS, np.float32))
        self._tables = {
            "transmittance_table": self._resources.texture(_TRANSMITTANCE_SIZE),
            "bounced_table": self._resources.texture(_BOUNCED_SIZE),
            "sky_from_sea": self._resources.texture(_PANORAMA_SIZE),
            "sky_from_camera": self._resources.texture(_PANORAMA_SIZE),
        }
        self._sky: Sky | None = None
        self._altitude: float | None = None
        self._inputs: Inputs = {}

    def update(self, sky: Sky, camera_height: float) -> Inputs:
        """Inputs for the shaders in `sky/`."""
        if sky is not self._sky and sky != self._sky:
            self._rebuild(sky)
        altitude = _stepped_altitude(camera_height)
        if altitude != self._altitude:
            self._fill("sky_from_camera", "sky/panorama.comp", altitude)
            self._altitude = altitude
        return self._inputs

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _rebuild(self, sky: Sky) -> None:
        self._inputs = {**self._tables, **_parameters(sky), "Light": self._light}
        if self._sky is None or sky.visibility != self._sky.visibility:
            self._fill("transmittance_table", "sky/transmittance.comp")
            self._fill("bounced_table", "sky/bounced.comp")
        self._fill("sky_from_sea", "sky/panorama.comp")
        self._device.compute("sky/meter.comp", (1,), {**self._inputs, "Measured": self._light})
        self._sky, self._altitude = sky, None

    def _fill(self, name: str, shader: str, altitude: float = 0.0) -> None:
        table: moderngl.Texture = self._tables[name]
        groups = (table.width // _GROUP_SIDE, table.height // _GROUP_SIDE)
        inputs = {**self._inputs, "altitude": altitude, "target": table}
        self._device.compute(shader, groups, {**inputs, "BEHIND_CLOUDS": name == "sky_from_camera"})


def sun_direction(sky: Sky) -> tuple[float, float, float]:
    """The unit vector toward the sun."""
    elevation = math.radians(sky.sun_elevation)
    east, south = towards(sky.sun_azimuth) * math.cos(elevation)
    return east, math.sin(elevation), south


def _parameters(sky: Sky) -> Inputs:
    haze = _KOSCHMIEDER / sky.visibility - _CLEAN_AIR_EXTINCTION
    return {
        "sun_direction": sun_direction(sky),
        "sun_bearing": towards(sky.sun_azimuth),
        "haze_extinction": haze,
        "haze_height": min(_HAZE_HEIGHT_M, _DEEPEST_HAZE / haze),
        "cloud_cover": sky.cloud_cover,
        "cloud_base": sky.cloud_altitude,
        "exposure_bias": 2**sky.exposure,
    }


def _stepped_altitude(height: float) -> float:
    height = min(max(height, 0.0), _HIGHEST_VIEWPOINT_M)
    steps = round(math.log1p(height / _ALTITUDE_SOFTENING_M) / _ALTITUDE_STEP)
    return math.expm1(steps * _ALTITUDE_STEP) * _ALTITUDE_SOFTENING_M

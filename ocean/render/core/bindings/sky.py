"""The light that the sky gives to everything else."""

from typing import NamedTuple

import moderngl

from ocean.arrays import Floats
from ocean.environment.ephemeris import Direction
from ocean.gpu import Bindings

BANK_HEIGHT_RADII = 0.7  # A cloud bank's height, over its radius.
BANK_NOISE_RADII = 11.0  # The width of the tile of noise that shapes it, over its radius.
SHADOW_MOVES = 8  # The clouds' shadow map follows the camera in this many steps to its width.


class Daylight(Bindings, glsl="core/light.glsl"):
    """The sun or the moon, and the light and the exposure that were metered at sea level."""

    sun_direction: Direction
    sea_colour: tuple[float, ...]
    Light: moderngl.Buffer


class Atmosphere(
    Bindings, glsl=("sky/air.glsl", "sky/fog.glsl", "sky/planet.glsl", "sky/sky_view.glsl")
):
    """The air, and its look-up tables."""

    sun_bearing: Floats
    haze_extinction: float
    haze_height: float
    fog_extinction: float
    fog_height: float
    cloud_cover: float
    cloud_veil: float
    HAS_PANORAMA: bool
    key_strength: tuple[float, ...]
    transmittance_lut: moderngl.Texture
    multiscatter_lut: moderngl.Texture
    sky_from_sea: moderngl.Texture
    sky_from_camera: moderngl.Texture


class CloudShadows(Bindings, glsl="sky/cloud_shadow.glsl"):
    """The shadows of the layers of clouds."""

    cloud_shadows: moderngl.Texture
    cloud_shadow_place: tuple[float, float, float] = (0.5, 0.5, 0.0)
    far_cloud_shadow: float = 1.0


class CloudBanks(Bindings, glsl="sky/cloud_banks.glsl"):
    """Each bank's place and thickness, which also give its shadow."""

    HAS_BANKS: bool = True
    bank_count: int = 0
    bank_places: Floats | None = None
    bank_state: moderngl.Texture | None = None
    bank_fraction: float | None = None


NO_BANKS = CloudBanks(HAS_BANKS=False)


class EnvironmentMap(Bindings, glsl="sky/environment_map.glsl"):
    """The whole sky with its clouds, as the water under the camera sees it."""

    environment_focus: tuple[float, ...]
    environment_inset: tuple[float, ...]
    environment_map: moderngl.Texture | None = None


class Visibility(Bindings, glsl="lighting/visibility.glsl"):
    """The clouds' shadows and the haze, as the water of one view has them."""

    visibility_map: moderngl.Texture
    sea_extinction: Floats
    farthest_haze: float


class Light(NamedTuple):
    """All that a shader needs to light something and to haze it."""

    daylight: Daylight
    atmosphere: Atmosphere
    cloud_shadows: CloudShadows
    banks: CloudBanks
    environment: EnvironmentMap

"""How thick a scene's haze is, and what it lets through."""

import math

from ocean.scene import Scene
from ocean.scene.schema import Sky

LOST_CONTRAST = -math.log(0.02)  # Extinction times the visibility or the clarity (Koschmieder).
RAYLEIGH_SCATTERING = (6.6e-6, 12.6e-6, 27.6e-6)  # 1/m at sea level, for red, green and blue
RAYLEIGH_HEIGHT = 8000.0  # m

_HAZE_HEIGHT_M = 1200.0
# Thicker haze than this lies lower, as fog does, and so lets daylight through.
_DEEPEST_HAZE = 0.7


def haze_of(sky: Sky) -> tuple[float, float]:
    """Its extinction of green light at sea level in 1/m, and the height over which that falls."""
    extinction = LOST_CONTRAST / sky.visibility - RAYLEIGH_SCATTERING[1]
    return extinction, min(_HAZE_HEIGHT_M, _DEEPEST_HAZE / extinction)


def transmittance(scene: Scene, camera_height: float, distance: float) -> float:
    """Of green light from something at sea level, as sky/aerial_perspective.glsl has it."""
    if camera_height < 0:
        return math.exp(-LOST_CONTRAST * distance / scene.water.clarity)
    extinction = 0.0
    for densest, scale in (haze_of(scene.sky), (RAYLEIGH_SCATTERING[1], RAYLEIGH_HEIGHT)):
        rise = max(camera_height / scale, 1e-9)
        extinction -= densest * math.expm1(-rise) / rise
    return math.exp(-extinction * distance)

"""What the shaders in `water/` need to know."""

import math

from ocean.gpu.shader import Inputs
from ocean.render.quality import Quality
from ocean.render.view import View
from ocean.scene import Scene
from ocean.waves.field import WaveField
from ocean.waves.wind import fine_slope_covariance

_GLINT_PERIOD_M = 512.0  # These two are also in water/glints.glsl.
_GLINT_LOOP_SECONDS = 64.0
_CLOSEST_WATER_M = 0.05
# However level the view, the faces of waves meet it at about this angle.
_SHALLOWEST_DIP = math.radians(10)


def water_inputs(scene: Scene, quality: Quality) -> Inputs:
    """For the shaders in `water/`."""
    (xx, xz), (_, zz) = fine_slope_covariance(scene).tolist()
    return {
        "fine_slope_covariance": (xx, zz, xz),
        "water_colour": scene.water.colour,
        "water_clarity": scene.water.clarity,
        "filter_pixels": quality.filter_pixels,
        "FILTER_TAPS": quality.filter_taps,
    }


def glint_inputs(time: float, view: View) -> Inputs:
    """Ties the glints to the world and the clock, in numbers small enough for float32."""
    return {
        "glint_origin": view.ground % _GLINT_PERIOD_M,
        "glint_time": time % _GLINT_LOOP_SECONDS / _GLINT_LOOP_SECONDS,
    }


def finest_spacing(view: View, field: WaveField, quality: Quality) -> float:
    """The least spacing in metres that shading is allowed, judged where the sea is nearest."""
    height = max(abs(view.height) - field.significant_height / 2, _CLOSEST_WATER_M)
    toward_water = view.camera.pitch if view.height < 0 else -view.camera.pitch
    dip = math.radians(toward_water) + view.upright_half_angle
    sine = math.sin(min(max(dip, _SHALLOWEST_DIP), math.pi / 2))
    pixel = height / sine / view.focal_length
    return quality.finest_pixels * pixel / math.sqrt(sine)

"""What the shaders in `water/` need to know."""

import math

import numpy as np

from ocean.arrays import Floats
from ocean.gpu.shader import Inputs
from ocean.memo import remember_last
from ocean.render.plan import FramePlan
from ocean.render.quality import Quality
from ocean.render.roughness import packed
from ocean.render.sky import sun_direction
from ocean.render.view import View
from ocean.scene import Scene
from ocean.scene.schema import Water
from ocean.waves.field import WaveField
from ocean.waves.wind import fine_slope_covariance

_WATER_INDEX = 1.333
# Per metre, for red, green and blue. The first is pure water's, and the second is divided by the
# clarity: what is dissolved and afloat in the sea takes blue first.
_PURE_ABSORPTION = np.array([0.3, 0.05, 0.012])
_MURK = np.array([0.7, 0.7, 1.05])
_CLEAREST_SEA_M = 50.0
_LOST_CONTRAST = -math.log(0.02)  # Extinction times the clarity, for green light.
_SEABED_CLARITIES = 2.0  # A deeper seabed is out of sight.

_OUT_OF_SIGHT = 3.5  # In optical depths, each way, for the colour that goes deepest.
_GLINT_PERIOD_M = 512.0  # These two are also in water/glints.glsl.
_GLINT_LOOP_SECONDS = 64.0
_GLINT_ROUGHNESS = 0.17  # The share of the roughness that is left within one glint.
_GLINT_ROWS = 720  # The picture in which a pixel holds one glint.
_SMOOTH_SEA_SHARE = 0.2
_CLOSEST_WATER_M = 0.05
# However level the view, the faces of waves meet it at about this angle.
_SHALLOWEST_DIP = math.radians(10)


@remember_last
def water_inputs(scene: Scene, quality: Quality) -> Inputs:
    """For the shaders in `water/` and `under/`."""
    water = scene.water
    absorption = _absorption(water)
    scattering = max(_LOST_CONTRAST / water.clarity - absorption[1], 0)
    east, _, south = np.array(sun_direction(scene.sky)) / _WATER_INDEX
    return {
        "HAS_SEABED": is_shallow(water) or bool(scene.islands),
        "fine_slope_covariance": packed(fine_slope_covariance(scene)),
        "seabed_sight": seabed_sight(water),
        "water_colour": water.colour,
        "water_absorption": tuple(absorption.tolist()),
        "water_extinction": tuple((absorption + scattering).tolist()),
        "sun_under_water": (east, math.sqrt(1 - east**2 - south**2), south),
        "filter_pixels": quality.filter_pixels,
        "log2_cell_samples": math.log2(quality.cell_pixels / quality.filter_pixels),
        "SHEARS_SLOPES": quality.shears_slopes,
        "log2_filter_pixels": math.log2(quality.filter_pixels),
        "FILTER_TAPS": quality.filter_taps,
    }


def _absorption(water: Water) -> Floats:
    pure = _PURE_ABSORPTION * min(_CLEAREST_SEA_M / water.clarity, 1)
    absorption: Floats = pure + _MURK / water.clarity
    return absorption


def seabed_sight(water: Water) -> float:
    """The depth in metres at which a bed goes out of sight."""
    return _OUT_OF_SIGHT / float(_absorption(water)[1:].min())


def is_shallow(water: Water) -> bool:
    """Whether the open sea's bed can be seen."""
    return water.depth is not None and water.depth < _SEABED_CLARITIES * water.clarity


def glint_inputs(plan: FramePlan, field: WaveField) -> Inputs:
    """Ties the glints to the world and the clock, in numbers small enough for float32."""
    time, view, quality = plan.time, plan.view, plan.quality
    # A small picture is a large one averaged, so each of its pixels holds many glints.
    glints_a_pixel = max(_GLINT_ROWS / view.size[1], 1) ** 2
    glints_a_pixel /= math.sqrt(min(len(quality.samples), 4))  # Samples average some already.
    # On a sea with no short waves to group them, sharp glints would look like static.
    most = 1.0 if field.cascades else _SMOOTH_SEA_SHARE
    return {
        "glint_share": most * max(1 - _GLINT_ROUGHNESS * glints_a_pixel, 0),
        "glint_origin": view.ground % _GLINT_PERIOD_M,
        "glint_time": time % _GLINT_LOOP_SECONDS / _GLINT_LOOP_SECONDS,
    }


def finest_spacing(view: View, field: WaveField, quality: Quality) -> float:
    """The least spacing in metres that shading is allowed, judged where the sea is nearest."""
    height = max(abs(view.height) - field.significant_height / 2, _CLOSEST_WATER_M)
    toward_water = view.camera.pitch if view.height < 0 else -view.camera.pitch
    dip = math.radians(toward_water) + view.upright_half_angle
    sine = math.sin(min(max(dip, _SHALLOWEST_DIP), math.pi / 2))
    pixel = height / sine / view.focal_length * math.sqrt(view.pixel_width)
    return quality.finest_pixels * pixel / math.sqrt(sine)

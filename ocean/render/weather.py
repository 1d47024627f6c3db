"""What hangs in the air between the camera and the sea: low cloud, spray and rain."""

from typing import TYPE_CHECKING

from ocean.gpu.device import Device
from ocean.gpu.shader import Inputs
from ocean.gpu.timing import Stopwatch
from ocean.render.cloud_tile import lay_clouds_over
from ocean.render.plan import FramePlan
from ocean.render.spray import LEAST_SPRAY_WIND, draw_spray
from ocean.render.streaks import draw_streaks
from ocean.render.targets import Targets
from ocean.scene import Scene
from ocean.waves.wind import scene_wind

if TYPE_CHECKING:
    from ocean.render.banks import BankStage


def needs_depths(scene: Scene) -> bool:
    """Whether any of it has to know what lies behind it, and where there is only sky."""
    is_raining = bool(scene.ripples and scene.ripples.rain)
    return is_raining or bool(scene.cloud_banks) or scene_wind(scene).speed > LEAST_SPRAY_WIND


def draw_weather(
    device: Device,
    targets: Targets,
    plan: FramePlan,
    inputs: Inputs,
    banks: "BankStage | None",
    stopwatch: Stopwatch,
) -> None:
    """Blend it over the radiance, from far to near."""
    scene = plan.scene
    with stopwatch.stage("clouds"):
        if inputs["HAS_CLOUDS"] and plan.view.height > scene.sky.cloud_altitude:
            lay_clouds_over(device, targets, inputs, with_sky=False)
        if banks:
            lay_clouds_over(device, targets, banks.in_view(plan, inputs), with_sky=True)
    if inputs["HAS_WHITECAPS"] and scene_wind(scene).speed > LEAST_SPRAY_WIND:
        with stopwatch.stage("spray"):
            draw_spray(device, plan, inputs)
    if scene.ripples and scene.ripples.rain:
        with stopwatch.stage("rain"):
            draw_streaks(device, plan, scene.ripples, inputs)

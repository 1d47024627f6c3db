"""What hangs in the air between the camera and the sea: low cloud, spray and rain."""

from typing import TYPE_CHECKING

from ocean.gpu.device import Device
from ocean.gpu.resources import Slot
from ocean.gpu.shader import Inputs
from ocean.gpu.timing import Stopwatch
from ocean.render.cloud_tile import lay_clouds_over
from ocean.render.plan import FramePlan
from ocean.render.spray import LEAST_SPRAY_WIND, SprayStage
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


class Weather:
    """Blends it over the radiance, from far to near."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._spray: Slot[SprayStage] = Slot()

    def draw(
        self,
        targets: Targets,
        plan: FramePlan,
        inputs: Inputs,
        banks: "BankStage | None",
        stopwatch: Stopwatch,
    ) -> None:
        """The `surface` target must have its sky marked, if the scene `needs_depths`."""
        device, scene = self._device, plan.scene
        with stopwatch.stage("clouds"):
            if inputs["HAS_CLOUDS"] and plan.view.height > scene.sky.cloud_altitude:
                lay_clouds_over(device, targets, inputs, with_sky=False)
            if banks:
                lay_clouds_over(device, targets, banks.in_view(plan, inputs), with_sky=True)
        if inputs["HAS_WHITECAPS"] and scene_wind(scene).speed > LEAST_SPRAY_WIND:
            with stopwatch.stage("spray"):
                self._spray.hold((), lambda: SprayStage(device)).draw(plan, inputs)
        if scene.ripples and scene.ripples.rain:
            with stopwatch.stage("rain"):
                draw_streaks(device, plan, scene.ripples, inputs)

    def release(self) -> None:
        """Free the GL objects."""
        self._spray.release()

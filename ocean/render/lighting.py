"""`Lighting`: all that has to be known about the light before a pixel can be shaded."""

from typing import TYPE_CHECKING

import numpy as np

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Slot
from ocean.gpu.shader import Inputs
from ocean.gpu.timing import Stopwatch
from ocean.render.caustics import NO_CAUSTICS, CausticStage, focusing_cascade
from ocean.render.dome import DomeStage
from ocean.render.plan import FramePlan
from ocean.render.sky import SkyStage
from ocean.render.targets import Sketch
from ocean.render.view import View
from ocean.render.water import is_shallow
from ocean.render.world import World
from ocean.scene import Scene
from ocean.waves.wind import scene_wind

if TYPE_CHECKING:  # These are imported by the first scene that needs them.
    from ocean.render.banks import BankStage
    from ocean.render.clouds import CloudStage
    from ocean.render.mirror import MirrorStage

_SHAFT_PIXELS = 4
_CAUSTIC_PIXELS = 10  # Its longest waves must be this wide on screen.
_SHOAL_RADII = 1.5


class Lighting:
    """Each step reads the inputs of those before it."""

    def __init__(self, device: Device, world: World) -> None:
        self._device, self._world = device, world
        self._resources = Resources(device.ctx)
        self._sky = self._resources.own(SkyStage(device))
        self._clouds: Slot[CloudStage] = self._resources.own(Slot())
        self._banks: Slot[BankStage] = self._resources.own(Slot())
        self._dome = self._resources.own(DomeStage(device))
        self._caustics: Slot[CausticStage] = self._resources.own(Slot())
        self._shafts: Slot[Sketch] = self._resources.own(Slot())
        self._mirror: Slot[MirrorStage] = self._resources.own(Slot())

    @property
    def banks(self) -> "BankStage | None":
        """If the scene of the last `update` has any."""
        return self._banks.held

    def update(self, plan: FramePlan, inputs: Inputs, stopwatch: Stopwatch) -> Inputs:
        """The inputs, and those for the light."""
        with stopwatch.stage("sky"):
            lit = {**inputs, **self._sky.update(plan.scene.sky, plan.view.height)}
        with stopwatch.stage("clouds"):
            lit |= self._clouds_and_dome(plan, lit)
        lit |= {**NO_CAUSTICS, "HAS_SHAFTS": False}
        if inputs["HAS_SEABED"] or inputs["AMONG_WAVES"]:
            with stopwatch.stage("caustics"):
                lit |= self._sunlight_under_water(plan, lit)
        lit["HAS_MIRROR"] = bool(self._world.solids) and plan.view.height > 0
        if lit["HAS_MIRROR"]:
            with stopwatch.stage("mirror"):
                lit |= self._mirror_stage().update(self._world.solids, plan, lit)
        # These come last, so that a software driver marches them while it sets up the triangles.
        if lit["HAS_CLOUDS"]:
            with stopwatch.stage("clouds"):
                lit |= self._cloud_stage().in_view(plan, lit)
        return lit

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _clouds_and_dome(self, plan: FramePlan, inputs: Inputs) -> Inputs:
        scene, quality = plan.scene, plan.quality
        lit = {**inputs, "HAS_CLOUDS": False, "BANKS": 0}
        if banks := self._bank_stage(scene):
            lit |= banks.update(plan.time, plan.view)
        if scene.sky.cloud_cover:
            lit |= self._cloud_stage().update(plan, lit)
        clouds = self._dome.clouds(scene, quality, lit) if banks or lit["HAS_CLOUDS"] else None
        if banks and clouds:
            banks.add_to_dome(clouds, plan.time, plan.view, lit)
        return {**lit, **self._dome.whole(scene, quality, clouds, lit)}

    def _bank_stage(self, scene: Scene) -> "BankStage | None":
        if not scene.cloud_banks:
            self._banks.release()
            return None
        from ocean.render.banks import BankStage

        key = (scene.cloud_banks, scene_wind(scene), scene.seed)
        return self._banks.hold(key, lambda: BankStage(self._device, *key))

    def _sunlight_under_water(self, plan: FramePlan, inputs: Inputs) -> Inputs:
        field, view, quality = self._world.waves.field, plan.view, plan.quality
        index = focusing_cascade(field)
        # A camera well up among the crests is seldom under them, and then only just.
        may_dive = view.height < field.significant_height / 4
        if index is None or not (may_dive or self._shows_caustics(plan.scene, view, index)):
            return {}
        stage = self._caustics.hold((field,), lambda: CausticStage(self._device, field, index))
        light = dict(stage.update(plan.time, quality, inputs))
        light["HAS_SHAFTS"] = light["HAS_CAUSTICS"] and may_dive
        if light["HAS_SHAFTS"]:
            key = (view.size, _SHAFT_PIXELS)
            shafts = self._shafts.hold(key, lambda: Sketch(self._device, *key))
            shafts.fill(
                "under/shafts.frag", {**inputs, **light, "shaft_steps": quality.cloud_steps}
            )
            light["shaft_view"] = shafts.texture
        return light

    def _shows_caustics(self, scene: Scene, view: View, index: int) -> bool:
        """Whether any shallows are near enough for their net of light to be made out."""
        if is_shallow(scene.water):
            return True
        mesh_m = self._world.waves.field.cascades[index].tile.longest_wave
        return any(
            np.hypot(*(island.position - view.ground)) - _SHOAL_RADII * island.radius
            < mesh_m * view.focal_length / _CAUSTIC_PIXELS
            for island in scene.islands
        )

    def _cloud_stage(self) -> "CloudStage":
        from ocean.render.clouds import CloudStage

        return self._clouds.hold((), lambda: CloudStage(self._device))

    def _mirror_stage(self) -> "MirrorStage":
        from ocean.render.mirror import MirrorStage

        return self._mirror.hold((), lambda: MirrorStage(self._device))

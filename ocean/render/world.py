"""`World`: the stages that hold a scene on the GPU. Each is remade only when its keys change."""

import math
from typing import TYPE_CHECKING

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Slot
from ocean.gpu.shader import Inputs
from ocean.render.foam import NO_WHITECAPS, FoamStage
from ocean.render.markings import Markings
from ocean.render.noise import noise_inputs, noise_texture
from ocean.render.plan import FramePlan
from ocean.render.reach import Reach
from ocean.render.solids import Solids
from ocean.render.waves import WaveStage
from ocean.scene import Scene
from ocean.scene.overlays import OverlayKeys
from ocean.waves.field import wave_field
from ocean.waves.whitecaps import plan_whitecaps
from ocean.waves.wind import scene_wind

if TYPE_CHECKING:  # These are imported by the first scene that needs them.
    from ocean.render.buoys import BuoyStage
    from ocean.render.land import LandStage
    from ocean.render.objects import ObjectStage
    from ocean.render.overlays import OverlayStage
    from ocean.render.ripples import RippleStage
    from ocean.render.terrain import Terrain

_ABYSS_M = 11_000.0
_SURF_PERIOD_S = 7.0
_WALL_FOOT_M = 3.0  # Below the lowest trough, where the water is deep.


class World:
    """Call `follow` before anything else."""

    waves: WaveStage

    def __init__(self, device: Device) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self._scene: Scene | None = None  # Once all of it has been followed.
        self._followed = Scene()
        self._noise = noise_texture(self._resources)
        self._markings = self._resources.own(Markings(device))
        self._foam: Slot[FoamStage] = self._resources.own(Slot())
        self._waves: Slot[WaveStage] = self._resources.own(Slot())
        self._terrain: Slot[Terrain] = self._resources.own(Slot())
        self._land: Slot[LandStage] = self._resources.own(Slot())
        self._objects: Slot[ObjectStage] = self._resources.own(Slot())
        self._buoys: Slot[BuoyStage] = self._resources.own(Slot())
        self._ripples: Slot[RippleStage] = self._resources.own(Slot())
        self._overlays: Slot[OverlayStage] = self._resources.own(Slot())

    @property
    def overlays(self) -> "OverlayStage | None":
        """If there are any."""
        return self._overlays.held

    @property
    def terrain(self) -> "Terrain | None":
        """If there are islands."""
        return self._terrain.held

    @property
    def ripples(self) -> "RippleStage | None":
        """If anything has disturbed the water."""
        return self._ripples.held

    @property
    def buoys(self) -> "BuoyStage | None":
        """If there are any."""
        return self._buoys.held

    @property
    def solids(self) -> list[Solids]:
        """The stages of all that is not water."""
        return [stage for stage in (self._objects.held, self.buoys, self._land.held) if stage]

    @property
    def reach(self) -> Reach:
        """How far the surface can move."""
        return Reach.of(self.waves.field) + (self.ripples.reach if self.ripples else Reach())

    def follow(self, scene: Scene) -> None:
        """Hold this scene from now on."""
        if scene is self._scene:
            return
        self._scene, self._followed = None, scene
        field = wave_field(scene)
        self.waves = self._waves.hold((field,), lambda: WaveStage(self._device, field))
        self._follow_islands(scene)
        self._follow_objects(scene, foot_depth=field.vertical_reach + _WALL_FOOT_M)
        if scene.ripples or self.ripples:
            self.wake_ripples(scene)
        self._follow_buoys(scene)
        self._follow_overlays(scene)
        self._scene = scene

    def wake_ripples(self, scene: Scene) -> "RippleStage":
        """The ripples stage, even if the scene has no `[ripples]`."""
        from ocean.render.ripples import RippleStage

        key = (scene.seed, scene.water.depth, scene.islands)
        stage = self._ripples.hold(key, lambda: RippleStage(self._device, self._last_ground))
        stage.follow(scene)
        return stage

    def shake(self, time: float) -> None:
        """Give the land the shape that it has at a time."""
        if self.terrain:
            quakes = self._followed.ripples.quakes if self._followed.ripples else ()
            self.terrain.shake(tuple(quake for quake in quakes if quake.time <= time))

    def ground(self, origin: Floats) -> Inputs:
        """For `land/ground.glsl`, with positions measured from `origin`."""
        return (
            self.terrain.inputs(origin)
            if self.terrain
            else {"ISLANDS": 0, "seabed_depth": self._followed.water.depth or _ABYSS_M}
        )

    def inputs(self, plan: FramePlan) -> Inputs:
        """What every stage may read."""
        self._noise.filter = plan.quality.mip_filter
        ground = self.ground(plan.view.ground)
        return {**ground, "HAS_SOLIDS": bool(self.solids), "noise_tile": self._noise}

    def markings(self, plan: FramePlan, with_foam: bool) -> Inputs:
        """Inputs for the gusts and the foam."""
        scene = plan.scene
        amount = scene.water.foam * with_foam
        whitecaps = plan_whitecaps(self.waves.field, scene_wind(scene).speed, amount)
        has_surf = bool(amount and scene.islands and self.reach.typical_height)
        has_collars = bool(amount and scene.buoys)
        inputs = {**self._markings.gust_inputs(plan), **noise_inputs(plan.view), **NO_WHITECAPS}
        if whitecaps:
            key = (self.waves, whitecaps)
            stage = self._foam.hold(key, lambda: FoamStage(self._device, *key))
            inputs |= stage.update(plan)
        if whitecaps or has_surf or has_collars:
            inputs |= self._markings.lace_inputs(plan)
        inputs |= {"HAS_SURF": has_surf, "HAS_COLLARS": has_collars}
        return {**inputs, "surf_phase": plan.time / _SURF_PERIOD_S % 1}

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _last_ground(self, origin: Floats) -> Inputs:
        """Ripples feel the ground as the last quake leaves it, so their basin never changes."""
        self.shake(math.inf)
        return self.ground(origin)

    def _follow_buoys(self, scene: Scene) -> None:
        if not scene.buoys:
            self._buoys.release()
            return
        from ocean.render.buoys import BuoyStage

        key = (scene.buoys, scene_wind(scene))
        self._buoys.hold(key, lambda: BuoyStage(self._device, *key))

    def _follow_islands(self, scene: Scene) -> None:
        if not scene.islands:
            self._land.release()
            self._terrain.release()
            return
        from ocean.render.land import LandStage
        from ocean.render.terrain import Terrain

        key = (scene.islands, scene.seed, scene.water.depth)
        terrain = self._terrain.hold(key, lambda: Terrain(self._device, *key))
        self._land.hold((terrain,), lambda: LandStage(self._device, terrain))

    def _follow_overlays(self, scene: Scene) -> None:
        if scene.overlays == OverlayKeys():
            self._overlays.release()
            return
        from ocean.render.overlays import OverlayStage

        self._overlays.hold((), lambda: OverlayStage(self._device)).follow(scene)

    def _follow_objects(self, scene: Scene, foot_depth: float) -> None:
        if not (scene.ripples and (scene.ripples.walls or scene.ripples.paddles)):
            self._objects.release()
            return
        from ocean.render.objects import ObjectStage

        key = (scene.ripples.walls, scene.ripples.paddles, scene.water.depth or foot_depth)
        self._objects.hold(key, lambda: ObjectStage(self._device, *key))

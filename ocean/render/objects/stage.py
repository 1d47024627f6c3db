"""The objects' stage."""

from typing import TYPE_CHECKING

from ocean.environment.wind import wind_history
from ocean.gpu import Device, KeyedResource
from ocean.render.core.bindings.screen import Noise
from ocean.render.core.bindings.sea import DisplacementBounds
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import Stage
from ocean.scene import Scene
from ocean.world.state import Moment

if TYPE_CHECKING:  # These are imported by the first scene that needs them.
    from ocean.render.objects.flags import Flags
    from ocean.render.objects.model_mesh import ModelLibrary
    from ocean.render.objects.prepared import PreparedObjects
    from ocean.render.objects.water_masks import WaterMasks


class ObjectStage(Stage):
    """The models' buffers and the flags' cloth. The world moves the bodies."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._library: KeyedResource[ModelLibrary] = self._resources.keyed()
        self._masks: KeyedResource[WaterMasks] = self._resources.keyed()
        self._flags: KeyedResource[Flags] = self._resources.keyed()

    def sync(self, scene: Scene) -> None:
        self._is_new_scene, self._has_traffic = True, bool(scene.traffic)
        if count := sum(buoy.flag for buoy in scene.buoys):
            from ocean.render.objects.flags import Flags

            self._flags.get_or_create(Flags, count, wind_history(scene))
        else:
            self._flags.release()

    def advance(self, moment: Moment) -> None:
        if self._flags.held:
            with self._device.timed("flags"):
                self._flags.held.cloth.advance_to(moment.time, moment.replay_seconds)

    def prepare(
        self, ctx: ViewContext, bounds: DisplacementBounds, noise: Noise, is_lit: bool
    ) -> "PreparedObjects | None":
        """Return None for a sea with nothing in it. What was prepared lit serves unlit too."""
        if not ctx.state.bodies:
            for held in () if self._has_traffic else (self._library, self._masks):
                held.release()
            ctx.buffers.remember("objects", None, lambda: None)  # The last scene's can be freed.
            return None
        from ocean.render.objects.model_mesh import ModelLibrary
        from ocean.render.objects.prepared import PreparedObjects
        from ocean.render.objects.water_masks import WaterMasks

        library, flags = self._library.get_or_create(ModelLibrary), self._flags.held
        # Traffic comes and goes, so its models are kept for as long as the scene is.
        library.load(ctx.state.bodies.table.shapes, keeps_others=not self._is_new_scene)
        models, self._is_new_scene = (library, self._masks.get_or_create(WaterMasks), flags), False
        key = (ctx.state, ctx.view, ctx.quality, ctx.offset, models)
        is_lit = is_lit or ctx.buffers.holds("objects", (key, True))
        with self._device.timed("wakes"):
            return ctx.buffers.remember(
                "objects",
                (key, is_lit),
                lambda: PreparedObjects(self._device, ctx, *models, bounds, noise, is_lit),
            )

"""The objects' stage."""

from typing import TYPE_CHECKING

from ocean.gpu import Device, KeyedResource
from ocean.render.core.bindings.objects import NO_WAKE_MAP, WakeMap
from ocean.render.core.bounds import DisplacementBounds
from ocean.render.core.context import Tick, ViewContext
from ocean.render.core.contract import Drawable, Stage, SurfaceQuery
from ocean.render.core.noise import Noise
from ocean.scene import Scene
from ocean.waves.field import wave_field

if TYPE_CHECKING:  # These are imported by the first scene that needs them.
    from ocean.bodies.afloat import Afloat
    from ocean.render.objects.bodies import Bodies
    from ocean.render.objects.boxes import Boxes

_WALL_FOOT_M = 3.0  # Below the lowest trough, where the water is deep.


class ObjectStage(Stage):
    """It must be advanced after the sea that it floats on."""

    def __init__(self, device: Device, sea: SurfaceQuery) -> None:
        super().__init__(device)
        self._sea = sea
        self._boxes: KeyedResource[Boxes] = self._resources.keyed()
        self._bodies: KeyedResource[Bodies] = self._resources.keyed()

    @property
    def drawables(self) -> list[Drawable]:
        """The walls and paddles, and whatever floats, where the scene has any."""
        boxes: list[Drawable] = [self._boxes.held] if self._boxes.held else []
        return boxes + (self._bodies.held.drawables if self._bodies.held else [])

    @property
    def afloat(self) -> "list[Afloat]":
        """The objects and then the buoys, at the present tick."""
        return self._bodies.held.afloat if self._bodies.held else []

    def sync(self, scene: Scene) -> None:
        self._sync_boxes(scene)
        self._sync_bodies(scene)

    def advance(self, tick: Tick) -> None:
        if self._boxes.held:
            self._boxes.held.advance(tick.time)
        if self._bodies.held:
            with self._device.timed("bodies"):
                self._bodies.held.advance(tick, self._sea)

    def prepare(
        self, ctx: ViewContext, bounds: DisplacementBounds, noise: Noise, is_lit: bool
    ) -> WakeMap:
        """Draw what they do to the water and, for a lit picture, their shadows."""
        if not self._bodies.held:
            return NO_WAKE_MAP
        with self._device.timed("wakes"):
            return self._bodies.held.prepare(ctx, bounds, noise, is_lit)

    def _sync_boxes(self, scene: Scene) -> None:
        if not (scene.ripples and (scene.ripples.walls or scene.ripples.paddles)):
            self._boxes.release()
            return
        from ocean.render.objects.boxes import Boxes

        foot_depth = scene.water.depth or wave_field(scene).vertical_reach + _WALL_FOOT_M
        self._boxes.get_or_create(Boxes, scene.ripples.walls, scene.ripples.paddles, foot_depth)

    def _sync_bodies(self, scene: Scene) -> None:
        if not (scene.objects or scene.buoys):
            self._bodies.release()
            return
        from ocean.render.objects.bodies import Bodies

        self._bodies.get_or_create(Bodies).sync(scene)

"""The objects' stage."""

from typing import TYPE_CHECKING

from ocean.bodies.pose import Pose
from ocean.gpu import Device, KeyedResource
from ocean.render.core.context import Tick
from ocean.render.core.contract import Drawable, Stage, SurfaceQuery, Waterplane
from ocean.scene import Scene
from ocean.waves.field import wave_field
from ocean.waves.wind import scene_wind

if TYPE_CHECKING:  # These are imported by the first scene that needs them.
    from ocean.render.objects.boxes import Boxes
    from ocean.render.objects.buoys import Buoys

_WALL_FOOT_M = 3.0  # Below the lowest trough, where the water is deep.


class ObjectStage(Stage):
    """It must be advanced after the sea that it floats on."""

    def __init__(self, device: Device, sea: SurfaceQuery) -> None:
        super().__init__(device)
        self._sea = sea
        self._boxes: KeyedResource[Boxes] = self._resources.keyed()
        self._buoys: KeyedResource[Buoys] = self._resources.keyed()

    @property
    def drawables(self) -> list[Drawable]:
        """The walls and paddles, and the buoys, where the scene has any."""
        return [each for each in (self._boxes.held, self._buoys.held) if each]

    @property
    def poses(self) -> list[Pose]:
        """The buoys' at the present tick, in the scene's order."""
        return self._buoys.held.poses if self._buoys.held else []

    @property
    def waterplanes(self) -> list[Waterplane]:
        """Where they stir the water."""
        return self._buoys.held.waterplanes if self._buoys.held else []

    def sync(self, scene: Scene) -> None:
        self._sync_boxes(scene)
        self._sync_buoys(scene)

    def advance(self, tick: Tick) -> None:
        if self._boxes.held:
            self._boxes.held.advance(tick.time)
        if self._buoys.held:
            with self._device.timed("buoys"):
                self._buoys.held.advance(tick, self._sea)

    def _sync_boxes(self, scene: Scene) -> None:
        if not (scene.ripples and (scene.ripples.walls or scene.ripples.paddles)):
            self._boxes.release()
            return
        from ocean.render.objects.boxes import Boxes

        foot_depth = scene.water.depth or wave_field(scene).vertical_reach + _WALL_FOOT_M
        self._boxes.get_or_create(Boxes, scene.ripples.walls, scene.ripples.paddles, foot_depth)

    def _sync_buoys(self, scene: Scene) -> None:
        if not scene.buoys:
            self._buoys.release()
            return
        from ocean.render.objects.buoys import Buoys

        self._buoys.get_or_create(Buoys, scene.buoys, scene_wind(scene))

"""`CameraSensor`: a shutter, a meter, a tone curve and a lens, and then the overlays."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import moderngl
import numpy as np

from ocean.arrays import Size
from ocean.geometry.view import View
from ocean.gpu import KeyedResource
from ocean.gpu.download import Downloads
from ocean.render.core.context import Needs, Shot
from ocean.render.core.contract import PreparedView
from ocean.render.core.gbuffer import FrameTargets, texture_of
from ocean.render.core.profile import warm_up_views
from ocean.render.core.quality import Quality
from ocean.render.frame import Frame, FrameMetadata
from ocean.render.outputs.annotations import labels_of
from ocean.render.outputs.aovs import decode_passes, needs_of
from ocean.render.outputs.instances import Instances, draw_instances, windows_in
from ocean.render.outputs.readback import Readback
from ocean.render.pipeline import Pipeline
from ocean.render.post.exposure import Meter
from ocean.render.post.passes import accumulate, add_noise, tone_map, upscale
from ocean.render.sensors.distortion import Distortion
from ocean.render.sensors.sensor import Sensor
from ocean.render.sensors.shutter import Rig, other_instants
from ocean.scene import Scene
from ocean.scene.overlays import OverlayKeys
from ocean.world.state import WorldState

if TYPE_CHECKING:  # These are imported by the first scene that needs them.
    from ocean.overlays.group import OverlayGroup, Overlays
    from ocean.render.post.overlays import OverlayPainter

_GEOMETRY = Needs.GBUFFER | Needs.NORMALS | Needs.FOAM


@dataclass(frozen=True)
class CameraRequest:
    """What one capture is to show."""

    view: View
    quality: Quality
    needs: Needs = Needs.PICTURE
    rig: Rig | None = None
    """Only with one does the scene's shutter blur the picture."""
    is_stretched_later: bool = False
    """Whether the picture may stay at the size that it was shaded at."""


class Capture(NamedTuple):
    """A frame on the GPU. The camera's next capture draws over it."""

    targets: FrameTargets
    water_reach: float
    """No water is farther than this from its still level, in metres."""
    picture: moderngl.Texture
    """The targets' colour, or a smaller one if it is stretched later."""
    gbuffer: moderngl.Texture
    """The last that was filled. It may be smaller, and is a pinhole's."""


class CameraSensor(Sensor[CameraRequest, Capture]):
    """The camera of `Renderer` and of the viewer."""

    def __init__(self, pipeline: Pipeline) -> None:
        super().__init__(pipeline)
        self._overlays: KeyedResource[OverlayPainter] = self._resources.keyed()
        self._scene: Scene | None = None
        self._warmed_up_for: object = None

    @property
    def overlays(self) -> "OverlayGroup | None":
        """The live 2D models, if the scene has any."""
        return self._overlays.held.group if self._overlays.held else None

    def overlay_models(self, scene: Scene, time: float, size: Size) -> "Overlays":
        """Return the live 2D models. Until a frame has moved them, they are at that time."""
        from ocean.overlays.group import Overlays

        self.load(scene)
        if self.overlays and not self.overlays.has_started:
            self.overlays.seek(time, size)
        return self.overlays.models if self.overlays else Overlays()

    def load(self, scene: Scene) -> None:
        """Take on a scene's overlays now, which its first capture would otherwise do."""
        if scene is self._scene:
            return
        self._scene = None
        if scene.overlays == OverlayKeys():
            self._overlays.release()
        else:
            from ocean.render.post.overlays import OverlayPainter

            self._overlays.get_or_create(OverlayPainter).sync(scene)
        self._scene = scene

    def capture(self, state: WorldState, request: CameraRequest) -> Capture:
        self.load(state.moment.scene)
        wanted = state.moment.scene, request.quality, request.needs
        if self._pipeline.profile.compiles_ahead and wanted != self._warmed_up_for:
            self.warm_up(state, request)
        self._warmed_up_for = wanted
        view, scene, time = request.view, state.moment.scene, state.moment.time
        if view.is_distorted or scene.sensor.noise or scene.grid.wireframe or self._overlays.held:
            request = replace(request, is_stretched_later=False)  # These need every pixel.
        capture = super().capture(state, request)
        targets = capture.targets
        if view.is_distorted:
            with self._device.timed("lens"):
                lens = self._buffers.get("lens", Distortion, view.lens_alone)
                targets = lens.of(targets, request.needs)
                capture = capture._replace(targets=targets, picture=texture_of(targets.colour))
        if request.needs & Needs.PICTURE:
            add_noise(self._device, self._buffers, targets.colour, scene, time, view.camera)
            if self._overlays.held:  # They are laid out in the picture, so they move only here.
                with self._device.timed("overlays"):
                    self._overlays.held.draw(targets.colour, time)
        return capture

    def warm_up(self, state: WorldState, request: CameraRequest) -> None:
        """Compile the passes that other places would need, so that flying there never pauses."""
        device = self._pipeline.device
        device.is_warming_up = True
        try:
            for view in warm_up_views(state.moment.scene, request.view, self._pipeline.profile):
                super().capture(state, replace(request, view=view, rig=None))
        finally:
            device.is_warming_up = False

    def views(self, state: WorldState, request: CameraRequest) -> list[Shot]:
        """The shutter's instants with the middle one last, and then the geometry."""
        needs, scene, shots = request.needs, state.moment.scene, []
        light = Shot(request.view.pinhole, request.quality, needs & Needs.LIGHT)
        if needs & Needs.PICTURE and request.rig and scene.sensor.shutter:
            shots += other_instants(state, light, request.rig)
        if needs & Needs.LIGHT:
            shots.append(light)
        if needs & Needs.PICTURE and scene.grid.wireframe:
            shots.append(replace(light, needs=Needs.NOTHING))
        if needs & _GEOMETRY:
            shots.append(replace(light, needs=needs & _GEOMETRY))
        return shots

    def resolve(
        self, request: CameraRequest, shots: Sequence[Shot], drawn: Iterator[PreparedView]
    ) -> Capture:
        """Return the pinhole's targets."""
        targets = self._buffers.get("frame", FrameTargets, shots[0].view.size)
        picture = targets.colour
        if count := sum(bool(shot.needs & Needs.LIGHT) for shot in shots):
            last = self._expose(itertools.islice(drawn, count), count, request.needs)
            if request.is_stretched_later:
                picture = last.targets.colour
            elif last.targets is not targets:
                self._upscale(last.targets, targets, request.needs)
        for shot, last in zip(shots[count:], drawn, strict=True):
            if not shot.needs:  # The wireframe has every pixel, however few were shaded.
                with self._device.timed("wireframe"):
                    last.draw(last.screen.projection)
                    last.grid.draw_wireframe(targets.colour, last.screen.projection)
        bodies = last.ctx.state.bodies
        wakes = float(bodies.table.drafts.max()) if bodies and len(bodies.stretches) else 0.0
        textures = texture_of(picture), texture_of(last.targets.gbuffer)
        return Capture(targets, last.sea.bounds.vertical + wakes, *textures)

    def start_frame(
        self,
        downloads: Downloads,
        state: WorldState,
        view: View,
        quality: Quality,
        passes: Sequence[str],
        rig: Rig | None = None,
    ) -> Callable[[], Frame]:
        """Draw some passes, and return what collects them. Other frames may be drawn meanwhile."""
        needs, read, gain = needs_of(passes), Readback(view), None
        if drawn := needs & ~Needs.INSTANCES:
            targets, reach, *_ = self.capture(state, CameraRequest(view, quality, drawn, rig))
            with self._device.timed("readback"):
                read.add_targets(downloads, targets, drawn, reach)
        if needs & Needs.LIGHT:
            gain = self._buffers.get("meter", Meter).gain(downloads)
        if needs & Needs.INSTANCES:
            instances = self._start_instances(downloads, state, view.pinhole, quality)
            read.add(Needs.INSTANCES, lambda: labels_of(state, view, instances()))
        made = state.moment.scene, state.moment.time, view, quality.name, self._device.driver

        def collect() -> Frame:
            objects = read[Needs.INSTANCES][1] if needs & Needs.INSTANCES else None
            metadata = FrameMetadata(*made, gain() if gain else None, objects, state.bounds)
            return Frame(decode_passes(read, passes), metadata)

        return collect

    def _expose(self, instants: Iterator[PreparedView], count: int, needs: Needs) -> PreparedView:
        """Leave the last instant's radiance in its targets, and the picture of them all."""
        for index, lit in enumerate(instants):
            exposed = (
                accumulate(lit, index, count) if count > 1 else texture_of(lit.targets.radiance)
            )
        assert lit.daylight
        gains = self._buffers.get("meter", Meter).measure(lit.ctx.scene, lit.daylight, exposed)
        if needs & Needs.PICTURE:
            tone_map(self._device, lit, exposed, gains)
        return lit

    def _upscale(self, shaded: FrameTargets, targets: FrameTargets, needs: Needs) -> None:
        if needs & Needs.PICTURE:
            upscale(self._device, shaded.colour, targets.colour)
        if needs & Needs.RADIANCE:
            upscale(self._device, shaded.radiance, targets.radiance)

    def _start_instances(
        self, downloads: Downloads, state: WorldState, view: View, quality: Quality
    ) -> Callable[[], Instances]:
        if not (windows := windows_in(state, view)):
            return lambda: (np.zeros(view.size[::-1], np.uint16), None)
        shot = Shot(view, quality, Needs.INSTANCES, windows=windows)
        prepared = self._pipeline.draw(state, shot, self._buffers)
        with self._device.timed("labels"):
            return draw_instances(downloads, prepared, [each.box for each in windows])

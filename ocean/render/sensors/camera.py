"""`CameraSensor`: a shutter, a meter, a tone curve and a lens, and then the overlays."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import moderngl
import numpy as np

from ocean.arrays import Size
from ocean.geometry.faces import Face, faces_of
from ocean.geometry.view import View
from ocean.gpu import KeyedResource
from ocean.gpu.download import Downloads
from ocean.gpu.state import clear
from ocean.render.core.context import CameraMotion, Needs, Shot
from ocean.render.core.contract import PreparedView
from ocean.render.core.gbuffer import FrameTargets, texture_of
from ocean.render.core.profile import reduced_resolution, warm_up_views
from ocean.render.core.quality import Quality
from ocean.render.frame import Frame, FrameMetadata
from ocean.render.outputs.annotations import labels_of
from ocean.render.outputs.aovs import decode_passes, needs_of
from ocean.render.outputs.instances import Instances, draw_instances, windows_in
from ocean.render.outputs.packed_rgb import can_pack, start_packed_read
from ocean.render.outputs.readback import Readback
from ocean.render.pipeline import Pipeline
from ocean.render.post.exposure import Meter
from ocean.render.post.passes import accumulate, add_noise
from ocean.render.sensors.darkroom import Darkroom, Exposed, LensRays
from ocean.render.sensors.lens import Lens
from ocean.render.sensors.sensor import Sensor
from ocean.render.sensors.shutter import other_instants
from ocean.scene import Scene
from ocean.scene.overlays import OverlayKeys
from ocean.world.rig import Rig
from ocean.world.state import WorldState

if TYPE_CHECKING:  # These are imported by the first scene that needs them.
    from ocean.overlays.group import OverlayGroup, Overlays
    from ocean.render.post.overlays import OverlayPainter

_GEOMETRY = Needs.GBUFFER | Needs.NORMALS | Needs.FOAM | Needs.FLOW


@dataclass(frozen=True)
class CameraRequest:
    """What one capture is to show."""

    view: View
    quality: Quality
    needs: Needs = Needs.PICTURE
    rig: Rig | None = None
    """Only with one does the scene's shutter blur the picture, or the camera move in the flow."""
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
        state = state.seen_by(request.view)
        wanted = state.moment.scene, request.quality, request.needs
        if self._pipeline.profile.compiles_ahead and wanted != self._warmed_up_for:
            self.warm_up(state, request)
        self._warmed_up_for = wanted
        view, scene, time = request.view, state.moment.scene, state.moment.time
        if view.is_distorted or scene.sensor.noise or scene.grid.wireframe or self._overlays.held:
            request = replace(request, is_stretched_later=False)  # These need every pixel.
        capture = super().capture(state, request)
        if request.needs & Needs.PICTURE:
            picture = capture.targets.colour
            add_noise(self._device, self._buffers, picture, scene, time, view.camera)
            if view.camera.projection == "fisheye":
                self._buffers.get("lens rays", LensRays, view.lens_alone).black_outside(picture)
            if self._overlays.held:  # They are laid out in the picture, so they move only here.
                with self._device.timed("overlays"):
                    self._overlays.held.draw(picture, time)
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
        """Each face's light, with the shutter's middle instant last; then each one's geometry."""
        view, needs, scene, rig = request.view, request.needs, state.moment.scene, request.rig
        faces, shots = _face_shots(view, request.quality), []
        for face, shot in faces if needs & Needs.LIGHT else ():
            light = replace(shot, needs=needs & Needs.LIGHT)
            if needs & Needs.PICTURE and rig and scene.sensor.shutter:
                shots += other_instants(state, view, face, light, rig)
            shots.append(light)
        if needs & Needs.PICTURE and scene.grid.wireframe:
            shots += [shot for _, shot in faces]
        if needs & _GEOMETRY:
            motion = _motion(state, view, rig) if needs & Needs.FLOW else None
            shots += [replace(shot, needs=needs & _GEOMETRY, motion=motion) for _, shot in faces]
        return shots

    def resolve(
        self, request: CameraRequest, shots: Sequence[Shot], drawn: Iterator[PreparedView]
    ) -> Capture:
        """Return the targets as the lens has them."""
        view, needs, faces = request.view, request.needs, faces_of(request.view)
        lens = self._buffers.get("lens", Lens, faces, view.size) if view.is_distorted else None
        targets = lens.targets if lens else self._buffers.get("frame", FrameTargets, view.size)
        picture = targets.colour
        if lights := [shot.face for shot in shots if shot.needs & Needs.LIGHT]:
            exposed = [_exposed(drawn, count) for count in Counter(lights).values()]
            darkroom = Darkroom(self._device, self._buffers, view, lens, targets)
            picture = darkroom.develop(exposed, needs, request.is_stretched_later)
            prepared = [lit for lit, _ in exposed]
        if not all(shot.needs for shot in shots):
            prepared = list(itertools.islice(drawn, len(faces)))
            self._draw_wireframe(prepared, lens)
        if needs & _GEOMETRY:
            prepared = list(drawn)
            if lens:
                lens.bend_data([each.targets for each in prepared], needs)
        last, bodies = prepared[-1], prepared[-1].ctx.state.bodies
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
        needs, gains, state = needs_of(passes), None, state.seen_by(view)
        read = Readback(view, _motion(state, view, rig).later if needs & Needs.FLOW else None)
        if drawn := needs & ~Needs.INSTANCES:
            drawn_too = Needs.GBUFFER if needs & Needs.FLOW else Needs.NOTHING
            shaded = reduced_resolution(view, quality, self._pipeline.profile.reduces(view))
            packs = can_pack(shaded.size, view.size)
            request = CameraRequest(view, quality, drawn | drawn_too, rig, is_stretched_later=packs)
            self._start_reads(downloads, read, self.capture(state, request), drawn)
        if needs & Needs.LIGHT:
            gains = self._buffers.get("meter", Meter).gains(downloads)
        if needs & Needs.INSTANCES:
            faces = [
                self._start_instances(downloads, state, shot)
                for _, shot in _face_shots(view, quality)
            ]
            read.add(Needs.INSTANCES, lambda: labels_of(state, view, [each() for each in faces]))
        made = state.moment.scene, state.moment.time, view, quality.name, self._device.driver

        def collect() -> Frame:
            objects = read[Needs.INSTANCES][1] if needs & Needs.INSTANCES else None
            metadata = FrameMetadata(*made, gains() if gains else None, objects, state.bounds)
            return Frame(decode_passes(read, passes), metadata)

        return collect

    def _start_reads(
        self, downloads: Downloads, read: Readback, capture: Capture, needs: Needs
    ) -> None:
        with self._device.timed("readback"):
            if capture.picture.size != read.view.size:
                needs &= ~Needs.PICTURE
                read.add(
                    Needs.PICTURE, start_packed_read(downloads, self._buffers, capture.picture)
                )
            read.add_targets(downloads, capture.targets, needs, capture.water_reach)

    def _draw_wireframe(self, faces: Sequence[PreparedView], lens: Lens | None) -> None:
        """It has every pixel, however few were shaded."""
        with self._device.timed("wireframe"):
            for face in faces:
                if lens:
                    clear(face.targets.colour)
                face.draw(face.screen.projection)
                face.grid.draw_wireframe(face.targets.colour, face.screen.projection)
            if lens:
                lens.lay_over([texture_of(face.targets.colour) for face in faces])

    def _start_instances(
        self, downloads: Downloads, state: WorldState, face: Shot
    ) -> Callable[[], Instances]:
        if not (windows := windows_in(state, face.view)):
            return lambda: (np.zeros(face.view.size[::-1], np.uint16), None)
        prepared = self._draw(state, replace(face, needs=Needs.INSTANCES, windows=windows))
        with self._device.timed("labels"):
            return draw_instances(downloads, prepared, [each.box for each in windows])


def _face_shots(view: View, quality: Quality) -> list[tuple[Face, Shot]]:
    """Return each face of a lens, with a shot that needs nothing yet."""
    return [
        (face, Shot(face.of(view), quality, Needs.NOTHING, face=index if view.is_wide else None))
        for index, face in enumerate(faces_of(view))
    ]


def _motion(state: WorldState, view: View, rig: Rig | None) -> CameraMotion:
    seconds = state.moment.scene.sensor.flow_interval
    return CameraMotion(
        seconds, view, replace(view, camera=rig.at(state, seconds)) if rig else view
    )


def _exposed(drawn: Iterator[PreparedView], count: int) -> Exposed:
    """Return the last of a face's instants, and the radiance of them all."""
    for index, lit in enumerate(itertools.islice(drawn, count)):
        radiance = accumulate(lit, index, count) if count > 1 else texture_of(lit.targets.radiance)
    return lit, radiance

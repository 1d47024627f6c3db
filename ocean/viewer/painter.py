"""`Painter`: draws the sea quickly while anything moves, and sharply once all is still."""

import math
import time
from dataclasses import replace
from typing import TYPE_CHECKING

import moderngl

from ocean.arrays import Size
from ocean.errors import SceneError
from ocean.geometry.faces import faces_of
from ocean.geometry.view import MAX_SIDE_PIXELS, View
from ocean.gpu import Device, KeyedResource, RenderTarget, ResourceOwner
from ocean.gpu.download import Downloads
from ocean.gpu.state import OVERWRITE, TRANSLUCENT
from ocean.gpu.timing import GpuTimer
from ocean.progress import watched_by
from ocean.render.core.context import Needs
from ocean.render.core.profile import Profile
from ocean.render.core.quality import QUALITIES, Quality
from ocean.render.post.present import present
from ocean.render.sensors.camera import CameraRequest
from ocean.scene import Scene
from ocean.scene.camera import NO_DISTORTION
from ocean.scene.sky import curvature_of
from ocean.viewer.album import new_path
from ocean.viewer.live_camera import LiveCamera
from ocean.viewer.pointer import Pointer
from ocean.viewer.session import Session
from ocean.world.impulses import Impulse, Splash, stone_on
from ocean.world.rig import Rig
from ocean.world.state import WorldState
from ocean.world.world import World

if TYPE_CHECKING:
    from ocean.overlays.group import Overlays

_BLANK = (0.02, 0.05, 0.09)

_REPLAY_SECONDS_A_FRAME = 0.1
_DISSOLVE_SECONDS, _FIRST_DISSOLVED_SHARE = 0.7, 0.15
_WITH_DEPTH = Needs.PICTURE | Needs.GBUFFER


class Canvas(ResourceOwner):
    """Until there is a picture, it is dark blue."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._kept: KeyedResource[RenderTarget] = self._resources.keyed()

    def keep(self, picture: moderngl.Texture, share: float = 1.0) -> None:
        """With a share below 1, it is mixed into the last one, if that is of the same size."""
        if not (self._kept.held and self._kept.held.texture.size == picture.size):
            share = 1.0
        kept = self._kept.get_or_create(RenderTarget, picture.size, dtype="f1")
        state = OVERWRITE if share == 1 else TRANSLUCENT
        kept.draw("viewer/keep.frag", state, picture=picture, share=share)

    def show(self, size: Size) -> None:
        """Stretch it over a window of that size."""
        screen = self._device.ctx.screen
        # The screen keeps its first size, so its viewport and scissor are set for each frame.
        screen.viewport = screen.scissor = (0, 0, *size)
        if kept := self._kept.held:
            present(self._device, screen, kept.texture)
        else:
            screen.clear(*_BLANK, 1.0, viewport=(0, 0, *size))


class Painter(ResourceOwner):
    """Any of its drawing may be cut short by a watcher, which leaves the canvas as it was."""

    def __init__(self, device: Device, profile: Profile, session: Session) -> None:
        super().__init__(device)
        self._session = session
        self._camera = self._resources.own(LiveCamera(device, profile))
        self.pipeline = self._camera.pipeline
        # A software driver's timer queries return nonsense.
        self._timer = None if profile.draws_on_cpu else GpuTimer(device.ctx)
        self.pipeline.device.stopwatch = self._timer or self.pipeline.device.stopwatch
        self._world = World(Scene(), self.pipeline)
        self.canvas = self._resources.own(Canvas(device))
        self.pointer = Pointer(self._camera.sensor)
        self.scene: Scene | None = None
        """The scene of the last frame."""
        self.refinements: list[Quality] = []
        """What is left to do while the view stays as it is."""
        self._live: object = None
        self._warmed_up: tuple[object, ...] = ()
        self._drawn: object = None
        self._stones: list[tuple[float, float, float]] = []
        self._dissolve_start = -math.inf

    @property
    def is_stale(self) -> bool:
        """Whether the canvas shows anything but the session's present view."""
        has_touches = self.pointer.touches.are_waiting or bool(self._stones)
        return self._drawn != self._wanted() or has_touches

    def overlays_at(self, time: float) -> "Overlays":
        """Return the live overlay models of the session's scene."""
        session = self._session
        return self._camera.sensor.overlay_models(session.scene, time, session.window_size)

    def drop_stone(self, x: float, z: float, radius: float) -> None:
        """Splash the water there in the next frame."""
        self._stones.append((x, z, radius))

    def draw_live(self, now: float) -> None:
        """At the quality that keeps the viewer fluid."""
        session, pipeline, scene = self._session, self.pipeline, self._session.scene
        quality, live = session.resolution.level.scaled, session.live
        self._load(scene, now, quality)
        start = time.perf_counter()
        if self._timer:
            self._timer.forget()
        state, view = self._advance(scene, now, _REPLAY_SECONDS_A_FRAME)
        if self._stones:
            stones, self._stones, surface = self._stones, [], state.surface()
            self._world.impulses.extend(stone_on(surface, *each) for each in stones)
            state, view = self._advance(scene, now, _REPLAY_SECONDS_A_FRAME)
        wanted, touches = self._wanted(), self.pointer.touches
        needs = _WITH_DEPTH if touches.are_waiting else Needs.PICTURE
        request = CameraRequest(view, quality, needs, is_stretched_later=True)
        capture, drawn = self._camera.capture(state, request, scene is not self.scene)
        share = self._dissolved_share(scene)
        self._keep(capture.picture, share)
        impulses = touches.land(capture.targets, view, now) if needs == _WITH_DEPTH else []
        self._world.impulses.extend(impulses)
        self.scene, self._live = scene, live
        # The user may have changed the scene or the time while it was being drawn.
        is_final = share == 1 and not (impulses or pipeline.seconds_behind)
        self._drawn = wanted if is_final and wanted[:2] == (id(scene), now) else None
        self.refinements = _refinements(session.resolution.chosen, drawn)
        gpu_seconds = self._timer.take_seconds() if self._timer else None
        session.resolution.observe(time.perf_counter() - start, gpu_seconds, drawn.name)

    def refine(self) -> None:
        """Do the next of the `refinements`, unless its shaders are still being compiled."""
        quality, (state, view, rig) = self.refinements[0], self._still()
        if capture := self._camera.capture_still(state, CameraRequest(view, quality, rig=rig)):
            self._keep(capture.picture)
            del self.refinements[0]

    def save_screenshot(self) -> None:
        """At full size and, unless one was chosen, the best quality. It leaves out the panel."""
        quality, (state, view, rig) = (
            self._session.resolution.chosen or QUALITIES["ultra"],
            self._still(),
        )
        frame = self._camera.sensor.start_frame(Downloads(), state, view, quality, ["color"], rig)()
        frame.save(path := new_path(".png"))
        self._session.notices.report(f"Saved {path.absolute()}")

    def _wanted(self) -> tuple[object, ...]:
        """All that a picture depends on. Scenes are slow to compare, so their identity serves."""
        session, pilot = self._session, self._session.pilot
        return (
            id(session.scene),
            session.clock.now(),
            (pilot.flight.camera, pilot.ride, pilot.steering, session.poses),
            (session.window_size, session.resolution.chosen, self.pointer.clicks),
        )

    def _still(self) -> tuple[WorldState, View, Rig]:
        """Return the present view with nothing hurried, as `ocean render` would draw it."""
        scene, pilot = self._session.scene, self._session.pilot
        return *self._advance(scene, self._session.clock.now()), pilot.rig(scene)

    def _advance(
        self, scene: Scene, now: float, replay_seconds: float = math.inf
    ) -> tuple[WorldState, View]:
        """A wider window or field of view can make a lens fold, which is then left out."""
        session = self._session
        if scene is not self._world.scene:
            self._world.load(scene)
        state = self._world.advance(now, session.poses | session.pilot.poses, replay_seconds)
        session.pilot.settle(state)
        scale = min(MAX_SIDE_PIXELS / max(session.window_size), 1)
        width, height = (max(round(side * scale), 1) for side in session.window_size)
        view = View(session.pilot.seen_from, (width, height), curvature_of(scene.earth))
        try:
            faces_of(view)
        except SceneError as error:
            session.notices.say(str(error), "lens")
            pinhole = view.camera.model_copy(update={"distortion": NO_DISTORTION})
            view = replace(view, camera=pinhole)
        return state, view

    def _dissolved_share(self, scene: Scene) -> float:
        """Waves that outgrow their tile become another sea, which fades in."""
        before = self.scene.water.tile_size if self.scene else None
        if before and before != scene.water.tile_size and self._live is self._session.live:
            self._dissolve_start = time.perf_counter()
        elapsed = (time.perf_counter() - self._dissolve_start) / _DISSOLVE_SECONDS
        return min(_FIRST_DISSOLVED_SHARE + elapsed**2, 1.0)

    def _keep(self, picture: moderngl.Texture, share: float = 1.0) -> None:
        with watched_by(None):
            self.canvas.keep(picture, share)
        self._device.ctx.finish()  # Before the swap, whose wait for the display would hide slack.

    def _load(self, scene: Scene, now: float, quality: Quality) -> None:
        """Compile all that flying and clicking need: for a new scene, or after some edits."""
        session = self._session
        wanted = session.live, session.resolution.chosen
        if self._warmed_up == (*wanted, self._camera.edits_compiled):
            return
        patch = scene.ripples  # The stone misses it, or it would have to be replayed.
        x, z = (patch.center[0] + patch.size, patch.center[1]) if patch else (0.0, 0.0)
        touches = [] if session.live is not self._live else list(self._world.impulses)
        self._world.impulses.append(Impulse((x, z), now, 0.1, splash=Splash((x, 0, z), 0.1)))
        try:
            state, view = self._advance(scene, now, _REPLAY_SECONDS_A_FRAME)
            request = CameraRequest(view, quality, _WITH_DEPTH)
            is_edit = self._warmed_up[:2] == wanted
            if not (is_edit and self._camera.warm_up_aside(state, request)):
                self._camera.warm_up(state, request, is_fixed=bool(session.resolution.chosen))
        finally:
            self._world.impulses.clear()
            self._world.impulses.extend(touches)
        self._warmed_up = (*wanted, self._camera.edits_compiled)


def _refinements(chosen: Quality | None, drawn: Quality) -> list[Quality]:
    """A quality that the user chose is kept to. Otherwise `high` shows while `ultra` is drawn."""
    if chosen:
        return [chosen]
    return [QUALITIES["high"]] * (drawn.name != "ultra") + [QUALITIES["ultra"]]

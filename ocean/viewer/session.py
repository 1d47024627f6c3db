"""Everything that the user of the viewer can see or change, apart from the window itself."""

import functools
import sys
import time
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ocean.bodies.pose import Pose
from ocean.clock import Clock
from ocean.errors import SceneError
from ocean.progress import slow
from ocean.scene import Scene, load_scene
from ocean.scene.fields import MAX_TIME_S
from ocean.viewer.drops import addition, built_in_object
from ocean.viewer.dynamic_resolution import DynamicResolution
from ocean.viewer.live_scene import LiveScene
from ocean.viewer.notices import COMPLAINT, Notices
from ocean.viewer.pilot import Pilot
from ocean.world.rig import Rig

_POLL_SECONDS = 0.15
_OVERLAY_HINTS = {"wave_edge": ": click near its line to splash it"}


class PlayClock:
    """Runs with a source from a starting time, and can be paused.

    A shared source is the time itself, so a pause rejoins it and a jump does nothing.
    """

    def __init__(
        self, start: float, source: Callable[[], float] = time.perf_counter, is_shared: bool = False
    ) -> None:
        self.is_shared = is_shared
        self.is_paused = False
        self._source = source
        self._stopped_at: float | None = None
        self._is_held = False
        self._offset = 0.0
        self.jump_to(start)

    def now(self) -> float:
        """In seconds."""
        if self._stopped_at is not None:
            return self._stopped_at
        return min(self._source() + self._offset, MAX_TIME_S)

    def jump_to(self, seconds: float) -> None:
        """Carry on from another time."""
        if not self.is_shared:
            self._go_on_from(seconds)

    def toggle_pause(self) -> None:
        """Stop, or go on from where it stopped."""
        self.is_paused = not self.is_paused
        self._go_on_from(self.now())

    def hold(self, is_held: bool) -> None:
        """Stand still while nothing can be drawn, so that nothing is missed."""
        if is_held != self._is_held and not self.is_shared:
            self._is_held = is_held
            self._go_on_from(self.now())

    def _go_on_from(self, seconds: float) -> None:
        self._stopped_at = seconds if self.is_paused or self._is_held else None
        self._offset = 0.0 if self.is_shared else seconds - self._source()


class Session:
    """The keys and the panel both act through this. It makes no GL call."""

    def __init__(
        self, live: LiveScene, resolution: DynamicResolution, shared: Clock | None = None
    ) -> None:
        self.live = live
        self.visited = {live.source: live}
        """Each scene keeps its edits while another is shown."""
        self.resolution = resolution
        self.notices = Notices()
        self.pilot = Pilot(live.scene)
        self.clock = PlayClock(live.scene.time, (shared or Clock()).now, is_shared=bool(shared))
        self.shared = shared
        self.window_size = (1, 1)
        self.poses: dict[int, Pose] = {}
        """Those that a program gives, by their objects' indices."""
        self.waiting: deque[Callable[[], None]] = deque()
        """Commands that are carried out between frames, in order."""
        self.is_working = False
        """Whether one of them is under way, so that the scene must be left alone."""
        self.voyage: tuple[float, float] | None = None
        """When the first spell at the helm began, and the last ended."""
        self._next_poll = 0.0
        self._hidden_overlays: dict[tuple[str, str], object] = {}

    @property
    def scene(self) -> Scene:
        """As it has been edited."""
        return self.live.scene

    def later(self, command: Callable[..., None], *arguments: Any) -> None:
        """For whatever may be slow, or needs the scene to have been drawn."""
        self.waiting.append(functools.partial(command, *arguments))

    def run_next(self) -> None:
        """Carry out the first waiting command, or say why it failed."""
        self.is_working = True
        try:
            self.waiting.popleft()()
        except SceneError as error:
            self.notices.complain(without_source(error))
        finally:
            self.is_working = False

    def edit(self, overrides: Mapping[str, Any]) -> None:
        """Change some dotted keys of the scene, or say why not."""
        try:
            self._edit(overrides)
        except SceneError as error:
            self.notices.complain(without_source(error))

    def edit_slowly(self, overrides: Mapping[str, Any]) -> None:
        """Change keys that name a file, which may take long to read."""
        self.later(slow("Reading the file")(self._edit), overrides)

    def undo(self) -> None:
        """Take back the last edit."""
        self.leave_helm()
        self.notices.say("Undone" if self.live.undo() else "There is nothing to undo", "undo")

    def reset(self) -> None:
        """Go back to the scene as it was loaded."""
        self.leave_helm()
        self.live.reset()
        self.pilot.start_in(self.scene)

    def jump_to(self, seconds: float) -> None:
        """Carry on from another time. A boat cannot be steered through that."""
        self.leave_helm()
        self.clock.jump_to(seconds)

    def toggle_wireframe(self) -> None:
        """Show the grid, or hide it."""
        self.live.toggle("grid.wireframe", not self.scene.grid.wireframe)

    def toggle_overlay(self, name: str) -> None:
        """Switch an overlay off, or on again with the keys that it had."""
        keys = getattr(self.scene.overlays, name)
        state = "off" if keys else f"on{_OVERLAY_HINTS.get(name, '')}"
        self.notices.say(f"{name.replace('_', ' ').capitalize()} {state}", name)
        if keys:
            self._hidden_overlays[self.live.source, name] = keys
        remembered = self._hidden_overlays.get((self.live.source, name), {})
        self.live.toggle(f"overlays.{name}", None if keys else remembered)

    def pick_scene(self, source: str) -> None:
        """Show a built-in scene, or a file's."""
        live = self.visited.get(source) or LiveScene(source, {})
        self.leave_helm()
        self.show(live)

    def show(self, live: LiveScene) -> None:
        """From its own camera and time."""
        self.live = self.visited[live.source] = live
        self.voyage, self.poses = None, {}
        self.notices.withdraw("helm")
        self.pilot.start_in(live.scene)
        self.clock.jump_to(live.scene.time)
        self.resolution.reconsider()

    def open_file(self, path: Path) -> None:
        """Open a scene, or add a model, a panorama or a coast to this one."""
        if path.is_dir():
            raise SceneError(f"{path.name}: is a folder; drop one of its files")
        if path.suffix.lower() == ".toml":
            self.pick_scene(str(path))
        else:
            slow(f"Reading {path.name}")(self._add_file)(path)

    def add_built_in(self, model: str) -> None:
        """Put it to sea ahead of the camera."""
        self.live.end_edit()
        self.edit(built_in_object(model, self.scene, self.pilot.seen_from, self.pilot.ground))

    def steered_track(self) -> dict[str, Any]:
        """The override that gives the steered object its voyage so far, if there is one."""
        if not (steering := self.pilot.steering):
            return {}
        start = min(self.voyage[0], steering.since) if self.voyage else steering.since
        self.voyage = (start, steering.helm.time)
        key = f"objects.{steering.object_index}"
        return {f"{key}.track": steering.helm.track(), f"{key}.drifts": False}

    def leave_helm(self) -> None:
        """The boat keeps its voyage as a track, on which it comes to rest."""
        if overrides := self.steered_track():
            self.pilot.steering = None
            self.live.end_edit()
            self.edit(overrides)
            self.notices.say("You left the helm. F2 saves the boat's voyage as a track", "helm")

    def follow_files(self) -> None:
        """Reload a changed scene. The camera and clock carry on unless the file moved them."""
        if time.perf_counter() < self._next_poll:
            return
        self._next_poll = time.perf_counter() + _POLL_SECONDS
        live = self.live
        before, old_error, had_edits = live.as_loaded, live.error, live.is_unsaved
        was_steering = self.pilot.steering
        if live.reload_if_changed(self._keep_voyage):
            self.follow_change(before, live.as_loaded)
            self.notices.report(f"Reloaded {live.source}")
            if had_edits or self.pilot.steering is not was_steering:
                self.notices.say("Ctrl+Z brings back the edits that were made here")
        elif live.error not in (None, old_error):
            print(f"ocean: {live.error}", file=sys.stderr, flush=True)

    def follow_change(self, before: Scene, after: Scene) -> None:
        """Move the camera and the clock, if a file or a program has changed their keys."""
        if Rig.of(after) != Rig.of(before):
            self.pilot.start_in(after)
        if after.time != before.time:
            self.jump_to(after.time)

    def _keep_voyage(self, coming: Scene) -> None:
        """If a reload changes the steered boat, its voyage is kept for undo to bring back."""
        if (steering := self.pilot.steering) and not steering.is_in(coming):
            self.leave_helm()

    def _edit(self, overrides: Mapping[str, Any]) -> None:
        if any(key.startswith("objects") for key in overrides):
            self.leave_helm()
        self.live.edit(overrides)
        self.notices.withdraw(COMPLAINT)

    def _add_file(self, path: Path) -> None:
        overrides = addition(path, self.scene, self.pilot.seen_from, self.pilot.ground)
        load_scene(self.scene, overrides)  # So that a bad file does not end a voyage.
        self.leave_helm()
        self.live.end_edit()
        self._edit(overrides)
        if "camera" in overrides:
            self.pilot.start_in(self.scene)
        if "time" in overrides:
            self.jump_to(self.scene.time)
        self.notices.report(f"Added {path.name}")


def without_source(error: SceneError) -> str:
    """An edit's error begins with the name of a scene that no user gave."""
    return str(error).removeprefix("scene (override): ").removeprefix("scene: ")

"""Everything that the user of the viewer can see or change, apart from the window itself."""

import datetime
import itertools
import shlex
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ocean.clock import Clock
from ocean.errors import SceneError
from ocean.export.atomic import write_whole
from ocean.scene import Camera, Scene, load_scene
from ocean.scene.keyframes import camera_on_path
from ocean.scene.writing import scene_to_toml
from ocean.viewer.clock import PlayClock
from ocean.viewer.flight import Flight
from ocean.viewer.governor import Governor
from ocean.viewer.live_scene import LiveScene

_NOTICE_SECONDS = 4.0
_POLL_SECONDS = 0.15


class Session:
    """The keys and the panel both act through this."""

    def __init__(self, live: LiveScene, governor: Governor, shared: Clock | None = None) -> None:
        self.live = live
        self.first = live
        self.governor = governor
        self.flight = Flight(live.scene.camera)
        self.seen_from = live.scene.camera
        """The last frame's camera in the world's terms, which a mounted one is not in."""
        self.clock = PlayClock(live.scene.time, (shared or Clock()).now, is_shared=bool(shared))
        self._shared = shared
        self._on_path = live.scene.camera  # Where the keyframes last put the camera.
        self.window_size = (1, 1)
        self.panel_box = (0.0, 0.0, 0.0, 0.0)
        """Left, top, right and bottom, in the pointer's coordinates. Empty while it is hidden."""
        self.panel_has_popup = False
        self._notice, self._notice_ends = "", 0.0
        self._next_poll = 0.0
        self._hidden_overlays: dict[tuple[str, str], object] = {}

    @property
    def notice(self) -> str:
        """The latest short message, while it is fresh, or else what is wrong with the clock."""
        if time.perf_counter() < self._notice_ends:
            return self._notice
        return (self._shared and self._shared.problem) or ""

    def announce(self, message: str) -> None:
        """Show a short message in the window."""
        self._notice, self._notice_ends = message, time.perf_counter() + _NOTICE_SECONDS

    def present_view(self) -> Scene:
        """The scene, with the camera and the time as they are now."""
        now = {"camera": self.flight.camera, "keyframes": [], "time": self.clock.now()}
        return load_scene(self.live.scene, now)

    def follow_keyframes(self) -> None:
        """Carry the camera along the scene's path, until the user moves it."""
        if self.flight.camera == self._on_path:
            self.flight.camera = self._on_path = self.camera_at(self.clock.now())

    def camera_at(self, time: float) -> Camera:
        """On the scene's path, or where the user has left it."""
        scene = self.live.scene
        if scene.keyframes and self.flight.camera == self._on_path:
            return camera_on_path(scene.camera, scene.keyframes, time)
        return self.flight.camera

    def edit(self, key: str, value: Any) -> None:
        """Change one dotted key of the scene, or say why not."""
        try:
            self.live.edit(key, value, self.announce)
        except SceneError as error:
            self.announce(str(error).partition(": ")[2])

    def toggle_overlay(self, name: str) -> None:
        """Switch an overlay off, or on again with the keys that it had."""
        keys = getattr(self.live.scene.overlays, name)
        self.announce(f"{name.replace('_', ' ').capitalize()} {'off' if keys else 'on'}")
        if keys:
            self._hidden_overlays[self.live.source, name] = keys
        remembered = self._hidden_overlays.get((self.live.source, name), {})
        self.edit(f"overlays.{name}", None if keys else remembered)

    def pick_scene(self, source: str) -> None:
        """Show a built-in scene, or again the one that the viewer was started with."""
        self.live = self.first if source == self.first.source else LiveScene(source, {})
        self.flight.camera = self._on_path = self.live.scene.camera
        self.clock.jump_to(self.live.scene.time)
        self.governor.reconsider()

    def follow_files(self) -> None:
        """Reload a changed scene. The camera and clock carry on unless the file moved them."""
        if time.perf_counter() < self._next_poll:
            return
        self._next_poll = time.perf_counter() + _POLL_SECONDS
        before, old_error = self.live.as_loaded, self.live.error
        if self.live.reload_if_changed():
            after = self.live.as_loaded
            if (after.camera, after.keyframes) != (before.camera, before.keyframes):
                self.flight.camera = self._on_path = after.camera
            if after.time != before.time:
                self.clock.jump_to(after.time)
            self._report(f"Reloaded {self.live.source}")
        elif self.live.error not in (None, old_error):
            print(f"ocean: {self.live.error}", file=sys.stderr, flush=True)

    def save_view(self) -> None:
        """Write the present view as a scene file in the working folder."""

        def write(path: Path) -> None:
            width, height = self.window_size
            command = f"ocean render {shlex.quote(path.name)} --size {width}x{height} -o view.png"
            text = f"# Saved from the viewer. To render it:\n# {command}\n"
            write_whole(path, (text + scene_to_toml(self.present_view())).encode())

        self.save(".toml", write)

    def save(self, suffix: str, write: Callable[[Path], None]) -> None:
        """Have `write` make a new file in the working folder, and say how it went."""
        stem = f"ocean-{datetime.datetime.now():%Y%m%d-%H%M%S}"
        numbered = (f"{stem}-{number}" for number in itertools.count(2))
        paths = (Path(name + suffix) for name in itertools.chain([stem], numbered))
        path = next(path for path in paths if not path.exists())
        try:
            write(path)
        except SceneError as error:
            self._report(str(error))
        else:
            self._report(f"Saved {path.absolute()}")

    def _report(self, message: str) -> None:
        self.announce(message)
        print(message, flush=True)

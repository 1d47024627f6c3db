"""The scene that the viewer shows: it follows its files, and takes edits from the panel."""

import contextlib
import os
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ocean.errors import SceneError
from ocean.formats.files import FileStamp, file_stamp
from ocean.progress import slow
from ocean.scene import Scene, SceneSource, load_scene
from ocean.scene.files import find_scene
from ocean.scene.loading import build_scene, files_read, read_documents
from ocean.waves.smoothing import changed_smoothly

_MOST_UNDONE = 100
_UNNAMED = "your scene"  # One that a program gives as a dict or a `Scene`.


class _Earlier(NamedTuple):
    """A scene to go back to, and the changes since then that are no edits, and so stay."""

    scene: Scene
    staying: dict[str, Any]


class LiveScene:
    """Always holds a good scene. A later mistake goes into `error` instead of being raised."""

    def __init__(self, source: SceneSource, overrides: Mapping[str, Any]) -> None:
        is_file = isinstance(source, str | os.PathLike)
        self.source = str(source) if is_file else _UNNAMED
        """What the panel lists it as."""
        self.error: str | None = None
        self._origin = find_scene(source) if isinstance(source, str | os.PathLike) else source
        self._overrides = overrides
        self._stamps: dict[Path, FileStamp] = {}
        self._unsettled: dict[Path, FileStamp] | None = None
        self._earlier: deque[_Earlier] = deque(maxlen=_MOST_UNDONE)
        self._last_keys: list[str] = []
        self.as_loaded = self.scene = self._saved = self._load()

    @property
    def name(self) -> str:
        """The file's name without its folder or suffix."""
        return self._origin.stem if isinstance(self._origin, Path) else _UNNAMED

    @property
    def is_unsaved(self) -> bool:
        """Whether it has edits that are in no file."""
        return self.scene is not self._saved and self.scene is not self.as_loaded

    def edit(self, overrides: Mapping[str, Any]) -> None:
        """Change some dotted keys, until the file is next loaded. Raises `SceneError`."""
        changed = changed_smoothly(self.scene, overrides, announce=lambda _: None)
        if changed != self.scene:
            self._replace(changed, list(overrides))

    def toggle(self, key: str, value: Any) -> None:
        """Switch an aid to viewing on or off, which is no edit to be undone or saved."""
        self._pass_on_to(load_scene(self.scene, {key: value}), {key: value})

    def set(self, overrides: Mapping[str, Any]) -> None:
        """Take a program's change, which is no such edit either. Raises `SceneError`."""
        changed = changed_smoothly(self.scene, overrides, announce=lambda _: None)
        if changed != self.scene:
            self._pass_on_to(changed, overrides)

    def end_edit(self) -> None:
        """Until this is called, edits of the same keys are undone together, as a slider's are."""
        self._last_keys = []

    def undo(self) -> bool:
        """Whether there was an edit to take back."""
        self.end_edit()
        if not self._earlier:
            return False
        self.scene, staying = self._earlier.pop()
        if staying:
            with contextlib.suppress(SceneError):  # They may be of something that the edit added.
                self._pass_on_to(load_scene(self.scene, staying), staying)
        return True

    def go_back_to(self, scene: Scene) -> None:
        """Undo the edits since it was that scene."""
        self.end_edit()
        while self.scene is not scene and self._earlier:
            self.scene = self._earlier.pop().scene
        self.scene = scene

    def reset(self) -> None:
        """Take back every edit, as one more that can be undone."""
        self._replace(self.as_loaded, [])

    def mark_saved(self) -> None:
        """The scene is now in a file."""
        self._saved = self.scene

    def reload_if_changed(self, before_use: Callable[[Scene], None] = lambda _: None) -> bool:
        """Whether a new scene was loaded. Call it a few times a second.

        A change has to stand for two calls, since an editor may empty a file before it writes
        it, and an empty file is a valid scene.
        """
        stamps = {path: file_stamp(path) for path in self._stamps}
        if stamps == self._stamps or stamps != self._unsettled:
            self._unsettled = stamps
            return False
        self._stamps = stamps
        try:
            self.as_loaded = self._load()
        except SceneError as error:
            self.error = str(error)
            return False
        self.error = None
        before_use(self.as_loaded)
        self.reset()
        return True

    def _pass_on_to(self, scene: Scene, overrides: Mapping[str, Any]) -> None:
        if self._earlier:
            self._earlier[-1].staying.update(overrides)
        was_unsaved, self.scene = self.is_unsaved, scene
        if not was_unsaved:
            self.mark_saved()

    def _replace(self, scene: Scene, keys: list[str]) -> None:
        if not keys or keys != self._last_keys:
            self._earlier.append(_Earlier(self.scene, {}))
        self.scene, self._last_keys = scene, keys

    @slow("Reading the scene")
    def _load(self) -> Scene:
        # Each file is watched from just before it is read, so a broken base is watched too.
        documents = read_documents(self._origin, before_reading=self._watch)
        try:
            scene = build_scene(documents, self._overrides)
        except SceneError:
            for path in files_read(documents):  # One of them may be missing, or half written.
                self._watch(path)
            raise
        objects = Scene.model_construct(objects=scene.objects)
        for path in files_read([], objects):
            self._watch(path)
        return scene

    def _watch(self, path: Path) -> None:
        self._stamps[path] = file_stamp(path)

"""The scene that the viewer shows: it follows its files, and takes edits from the panel."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ocean.errors import SceneError
from ocean.scene import Scene
from ocean.scene.files import FileStamp, file_stamp, find_scene
from ocean.scene.loading import build_scene, files_read, read_documents
from ocean.waves.continuity import changed_smoothly


class LiveScene:
    """Always holds a good scene. A later mistake goes into `error` instead of being raised."""

    def __init__(self, source: str, overrides: Mapping[str, Any]) -> None:
        self.source = source
        self.error: str | None = None
        self._path = find_scene(source)
        self._overrides = overrides
        self._stamps: dict[Path, FileStamp] = {}
        self._unsettled: dict[Path, FileStamp] | None = None
        self.as_loaded = self.scene = self._load()

    @property
    def name(self) -> str:
        """The file's name without its folder or suffix."""
        return self._path.stem

    def edit(self, key: str, value: Any, announce: Callable[[str], None]) -> None:
        """Change one dotted key, until the file is next loaded. Raises `SceneError`."""
        self.scene = changed_smoothly(self.scene, {key: value}, announce)

    def reload_if_changed(self) -> bool:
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
            self.as_loaded = self.scene = self._load()
        except SceneError as error:
            self.error = str(error)
            return False
        self.error = None
        return True

    def _load(self) -> Scene:
        # Each file is watched from just before it is read, so a broken base is watched too.
        documents = read_documents(self._path, before_reading=self._watch)
        scene = build_scene(documents, self._overrides)
        objects = Scene.model_construct(objects=scene.objects)
        for path in files_read([], objects):
            self._watch(path)
        return scene

    def _watch(self, path: Path) -> None:
        self._stamps[path] = file_stamp(path)

"""Asks a mote source for its list, and keeps the last good one when it turns bad."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from ocean.errors import SceneError
from ocean.scene.mote_lists import MoteEntry, checked_motes, read_mote_file

Source = Callable[[], Iterable[Mapping[str, Any]]] | str | os.PathLike[str]


class Feed:
    """A file must be good to begin with. After that, a fault warns once until it is mended."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._entries: dict[str, MoteEntry] = {}
        self._is_failing = False
        if isinstance(source, str | os.PathLike):
            self._path = Path(source).expanduser().absolute()
            self._entries = read_mote_file(self._path)
        elif not callable(source):
            kind = type(source).__name__
            raise SceneError(f"a mote source must be a function or a JSON file's path, not {kind}")

    def entries(self) -> dict[str, MoteEntry]:
        """By id. It is the same object as last time if nothing can have changed."""
        try:
            self._entries = self._ask()
        except Exception as error:  # Whatever a user's function raises must not stop the picture.
            was_failing, self._is_failing = self._is_failing, True
            if not was_failing:
                reason = error if isinstance(error, SceneError) else f"the source raised {error!r}"
                warnings.warn(
                    f"keeping the last good motes: {reason}", RuntimeWarning, stacklevel=2
                )
        else:
            self._is_failing = False
        return self._entries

    def _ask(self) -> dict[str, MoteEntry]:
        if callable(self.source):
            return checked_motes(self.source(), "the source")
        return read_mote_file(self._path)

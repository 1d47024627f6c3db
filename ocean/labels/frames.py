"""`LabelledFrames`: saves a still or a clip's frames, and keeps their labels true."""

import functools
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from ocean.errors import SceneError
from ocean.export.atomic import write_whole
from ocean.export.images import read_record, save_image
from ocean.export.inputs import Inputs, not_ours
from ocean.labels.files import LabelFiles, Written, listed_classes
from ocean.labels.mot import MOT_NAME, is_true_to, mot_lines
from ocean.labels.records import Labelling, Record

_log = logging.getLogger("ocean")


class LabelledFrames:
    """PNG files in one folder. With no `labelling`, it only removes labels that would be stale."""

    def __init__(
        self,
        numbered: Callable[[int], Path],
        labelling: Labelling | None,
        inputs: Inputs,
        overwrites: bool,
    ) -> None:
        self._numbered, self._labelling, self._folder = numbered, labelling, numbered(0).parent
        self._open = functools.partial(
            LabelFiles, self._folder, inputs=inputs, overwrites=overwrites
        )
        self._files = self._open(labelling.formats) if labelling else None
        self._saved: dict[str, Written] = {}
        self._tracks = self._folder / MOT_NAME
        self._has_tracks = bool(labelling and "mot" in labelling.formats)
        self._owns_tracks = self._claim_tracks(inputs, overwrites)

    def save(self, index: int, color: NDArray[Any], record: Record) -> None:
        """Write one picture, whose record has its masks if it is to be labelled."""
        path = self._numbered(index)
        if self._labelling or (path.is_file() and read_record(path).get("has_masks")):
            self._files = self._files or self._open(())
            self._files.check(path.stem)
            claimed = self._files.claim(path.stem, Written(), record)
            self._files.retire(path.stem, claimed)
            save_image(color, path, record)
            self._saved[path.stem] = claimed
        else:
            save_image(color, path, record)

    def finish(self) -> None:
        """Write the labels of all that were saved."""
        if not (self._files and self._saved):
            return
        self._files.write(self._saved, dict.fromkeys(self._saved, ""))
        if self._has_tracks:
            records = (read_record(self._folder / f"{name}.png") for name in self._saved)
            lines = mot_lines(records, listed_classes(self._folder))
            write_whole(self._tracks, lines, follow_links=False)
        elif self._owns_tracks:
            self._tracks.unlink(missing_ok=True)
            _log.warning(
                f"{self._tracks}: is removed, since its frames are drawn with no mot labels"
            )

    def _claim_tracks(self, inputs: Inputs, overwrites: bool) -> bool:
        """Return whether there are tracks that Ocean wrote for the frames that will be replaced."""
        path, is_there = self._tracks, os.path.lexists(self._tracks)
        is_label = self._numbered(0).stem.casefold() == path.stem
        is_ours = (
            is_there
            and not is_label
            and is_true_to(path, self._numbered, listed_classes(self._folder))
        )
        if self._has_tracks:
            inputs.protect(path)
            if is_label:
                raise SceneError(f"the name '{path.stem}' is taken by MOT's {MOT_NAME}")
            if is_there and not (is_ours or overwrites):
                raise not_ours(path)
        return is_ours

"""`Screenshot`: checks or stores one picture, for `ocean check` and for the pytest plugin."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from ocean.checks.changes import changed_keys, changed_software
from ocean.checks.comparison import Comparison, Picture, compare_pictures, picture_of
from ocean.checks.limits import Limits
from ocean.checks.outcome import Outcome
from ocean.errors import SceneError
from ocean.export.atomic import write_whole
from ocean.export.images import check_image_path, encode_image, save_image
from ocean.formats.files import find_in_any_case
from ocean.render.core.profile import is_large
from ocean.render.frame import Frame
from ocean.render.renderer import OfflineRenderer
from ocean.scene import Scene

NEW_SIZE = (640, 360)
FAILURE_KINDS = ("expected", "actual", "difference")

_THUMBNAIL_PIXELS = 320


@dataclass(frozen=True)
class Screenshot:
    """A stored picture, and how a scene is drawn for it."""

    name: str
    folder: Path
    limits: Limits
    size: tuple[int, int] | None = None
    """With none, it is the stored picture's."""
    quality: str = "high"
    device: int | None = None
    test_file: str | None = None
    """The name of the file whose test it belongs to, which its record keeps."""

    @property
    def path(self) -> Path:
        """The file, in whichever letter case it has."""
        path = self.folder / f"{self.name}.png"
        return find_in_any_case(path) or path

    def check(self, subject: Scene | Frame, update_flag: str) -> Outcome:
        """Compare it with the stored picture. `update_flag` is what would store one."""
        start, stored = time.perf_counter(), self._stored()
        actual = self._picture(subject, stored)
        if not stored:
            reason = f"{self.path} is missing or is not a picture; store it with {update_flag}"
            return self._outcome(start, stored, actual, None, reason)
        if stored.size != actual.size:
            reason = f"{self.path} is {stored.size}, and the new picture is {actual.size}"
            return self._outcome(start, stored, actual, None, reason)
        found = compare_pictures(stored, actual, self.limits)
        if not found and isinstance(subject, Scene) and is_large(stored.pixels.shape[1]):
            # A software driver's `ocean render` gives such a picture.
            reduced = self._picture(subject, stored, reduces_shading=True)
            if (
                other := compare_pictures(stored, reduced, self.limits)
            ).mean_flip < found.mean_flip:
                found, actual = other, reduced
        return self._outcome(start, stored, actual, found, found.reason)

    def store(self, subject: Scene | Frame) -> Outcome:
        """Replace the stored picture, and say how the new one differs from it."""
        check_image_path(self.path)
        start, stored = time.perf_counter(), self._stored()
        actual, found = self._picture(subject, stored), None
        owner = {"test_file": self.test_file} if self.test_file else {}
        save_image(actual.pixels, self.path, actual.record | owner)
        if stored and stored.size == actual.size:
            found = compare_pictures(stored, actual, self.limits)
        outcome = self._outcome(start, stored, actual, found, None)
        outcome.is_stored = True
        return outcome

    def _stored(self) -> Picture | None:
        try:
            return picture_of(self.path, "the screenshot")
        except SceneError:
            return None

    def _picture(
        self, subject: Scene | Frame, stored: Picture | None, reduces_shading: bool = False
    ) -> Picture:
        """Whatever the driver, every pixel of a scene is shaded, unless `reduces_shading`."""
        if isinstance(subject, Scene):
            size = self.size or (stored.pixels.shape[1::-1] if stored else NEW_SIZE)
            with OfflineRenderer(
                subject, size, self.quality, device=self.device, reduces_shading=reduces_shading
            ) as renderer:
                subject = renderer.render()
        return picture_of(subject, "the frame", self.folder)

    def _outcome(
        self,
        start: float,
        stored: Picture | None,
        actual: Picture,
        found: Comparison | None,
        reason: str | None,
    ) -> Outcome:
        outcome = Outcome(self.name, not reason, reason, size=actual.pixels.shape[1::-1])
        pictures = {"expected": stored.pixels} if stored else {}
        pictures["actual"] = actual.pixels
        if stored:
            outcome.changed_keys = list(map(list, changed_keys(stored.record, actual.record)))
            outcome.changed_software = list(
                map(list, changed_software(stored.record, actual.record))
            )
        if found is not None:
            outcome.mean_flip, outcome.worst_region = found.mean_flip, found.worst_region
            outcome.worst_box = found._difference.worst.box
        if found:
            outcome.pictures = {"thumbnail": _thumbnail(actual)}
        else:
            pictures |= {} if found is None else {"difference": found._difference.marked_picture()}
            outcome.pictures = {kind: encode_image(pixels) for kind, pixels in pictures.items()}
        outcome.seconds = time.perf_counter() - start
        return outcome


def failure_path(folder: Path, name: str, kind: str) -> Path:
    """Return where one of the `FAILURE_KINDS` of picture goes."""
    return folder / f"{name}-{kind}.png"


def write_failure(outcome: Outcome, folder: Path) -> Iterator[Path]:
    """Write the pictures of a check that failed, and give their paths."""
    for kind, data in () if outcome.ok else outcome.pictures.items():
        write_whole(path := failure_path(folder, outcome.name, kind), data)
        yield path


def _thumbnail(picture: Picture) -> bytes:
    image = Image.fromarray(picture.pixels)
    image.thumbnail((_THUMBNAIL_PIXELS, _THUMBNAIL_PIXELS))
    return encode_image(np.asarray(image), ".jpg")

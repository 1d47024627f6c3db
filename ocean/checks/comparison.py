"""`compare`: whether a picture still looks as it should."""

import numbers
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ocean.arrays import Floats, Pixels
from ocean.checks.limits import USUAL_MEAN_FLIP, Limits
from ocean.errors import SceneError
from ocean.export.compare import Corners, Difference
from ocean.export.compare import compare as difference_of
from ocean.export.images import load_image, read_record
from ocean.render.frame import Frame

# Drivers differ four times as much in a close look as in a region, so that is how it counts.
# Where the records show that an object has moved, the cause is no driver, and it counts in full.
_UNMOVED_WEIGHT = 1 / 4
_SAME_POSE = (0.05, 0.05, 0.05, 0.5, 0.5, 0.5)  # In metres, and then degrees.

PictureSource = Frame | Pixels | str | os.PathLike[str]


class Picture(NamedTuple):
    """sRGB pixels, and the record of how they were made, which may be empty."""

    pixels: Pixels
    record: dict[str, Any]

    @property
    def size(self) -> str:
        """Such as "640x360"."""
        return "{1}x{0}".format(*self.pixels.shape)

    @property
    def objects(self) -> list[tuple[Corners, Floats]]:
        """Each one's box and pose. An older record has boxes only with labels, and no poses."""
        try:
            entries = self.record.get("object_bounds") or self.record.get("objects") or []
            boxes = np.array([each["box"] for each in entries], int).reshape(len(entries), 4)
            poses = np.array([each.get("pose", [np.nan] * 6) for each in entries], float)
            return list(zip(map(tuple, boxes.tolist()), poses.reshape(-1, 6), strict=True))
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
            return []  # Another tool has edited the record.


@dataclass(frozen=True)
class Comparison:
    """It is true if the pictures match, so `assert ocean.compare(a, b)` works."""

    matches: bool
    mean_flip: float
    """What a person notices when flipping between them, from 0 to 1."""
    worst_region: float
    """The difference in the small region that differs most, in levels of 255."""
    reason: str | None
    """Why they do not match."""
    _difference: Difference = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.matches


def compare(
    expected: PictureSource,
    actual: PictureSource,
    threshold: float = USUAL_MEAN_FLIP,
    region_threshold: float | None = None,
) -> Comparison:
    """Compare two pictures of one size, as `ocean check` does. Each is a frame, an array or a path.

    A frame, or a PNG that Ocean wrote, says where its objects are. Those are looked at closely.
    """
    limits = checked_limits(threshold, region_threshold)
    first, second = picture_of(expected, "expected"), picture_of(actual, "actual")
    if first.size != second.size:
        raise SceneError(f"the expected picture is {first.size}, and the actual one {second.size}")
    return compare_pictures(first, second, limits)


def compare_pictures(expected: Picture, actual: Picture, limits: Limits) -> Comparison:
    """As `compare`, for two that are known to have one size."""
    before, after = expected.objects, actual.objects
    boxes = _weighted(before, after) | _weighted(after, before)
    difference = difference_of(expected.pixels, actual.pixels, boxes)
    reason = limits.breach(difference)
    return Comparison(not reason, difference.mean, difference.worst.levels, reason, difference)


def _weighted(
    objects: list[tuple[Corners, Floats]], others: list[tuple[Corners, Floats]]
) -> dict[Corners, float]:
    """An object has moved if the other record has poses, and none is like its own."""
    poses, weights = np.reshape([pose for _, pose in others], (-1, 6)), {}
    for box, pose in objects:
        gaps = np.abs(poses - pose)
        gaps[:, 3:] = np.minimum(gaps[:, 3:], 360 - gaps[:, 3:])
        has_moved = len(poses) and (gaps > _SAME_POSE).any(axis=1).all()
        weights[box] = 1.0 if has_moved else _UNMOVED_WEIGHT
    return weights


def checked_limits(threshold: Any, region_threshold: Any) -> Limits:
    """With no `region_threshold`, it follows from the other."""
    ranges = [("threshold", threshold, 1)]
    ranges += [] if region_threshold is None else [("region_threshold", region_threshold, 255)]
    for name, value, most in ranges:
        if not (isinstance(value, numbers.Real) and 0 <= float(value) <= most):
            raise SceneError(f"{name} must be a number from 0 to {most}, not {value!r}")
    if region_threshold is None:
        return Limits.around(float(threshold))
    return Limits(float(threshold), float(region_threshold))


def picture_of(source: Any, role: str, folder: Path = Path()) -> Picture:
    """A frame's record has its paths as they would be in a file in `folder`."""
    if isinstance(source, Frame):
        return Picture(source.color, source._provenance(folder))
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        return Picture(load_image(path), read_record(path))
    pixels: Any = np.asarray(source) if hasattr(source, "__array_interface__") else np.empty(0)
    if pixels.dtype != np.uint8 or pixels.shape[2:] not in ((3,), (4,)) or not pixels.size:
        found = f"{pixels.dtype} of shape {pixels.shape}" if pixels.size else type(source).__name__
        raise SceneError(
            f"{role} must be a Frame, a picture's path, or uint8 of shape (H, W, 3), not {found}"
        )
    return Picture(pixels[..., :3], {})
